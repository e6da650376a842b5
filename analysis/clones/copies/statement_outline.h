// A file as the search for copies reads it: a flat list of statements, each summed up by hashes
// and a weight. A statement's tokens are its own nodes, without those of the statements nested in
// it, so an `if` is its condition. Formatting plays no part.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/clones/group.h"

namespace cognate::clones {

// What kind of word a token spells, if any.
enum class Word : std::uint8_t { None, Variable, Callee, Name, Literal };

struct Token {
  syntax::NodeId node = 0;
  Word word = Word::None;
  std::uint32_t shape = 0;     // everything but the word
  std::uint32_t spelling = 0;  // of the word
  std::uint32_t identity = 0;  // tells apart two variables that are spelled alike

  // The shape with the word, unless that is a variable's.
  std::uint32_t text() const { return word == Word::Variable ? shape : shape + spelling; }
};

struct Statement {
  syntax::NodeId node = 0;
  std::uint32_t end = 0;       // one past the last statement nested in it
  syntax::NodeId block = 0;    // the node that holds it
  std::uint32_t function = 0;  // that it is or lies in, or kNone
  // Three hashes of its tokens, each stricter than the last. None sees variables' names.
  std::uint32_t shape = 0;   // no words
  std::uint32_t gist = 0;    // what it calls
  std::uint32_t text = 0;    // other names and literals too
  std::uint8_t weight = 0;   // its tokens, but next to nothing for data and declarations
  std::uint8_t logic = 0;    // how much it decides and computes
  std::uint8_t repeats = 0;  // how often its like may recur and still count in full
  bool in_runs = false;      // false for definitions and the members of a class
};

// As much as a branch, a loop or three operators have.
inline constexpr std::uint32_t kSomeLogic = 3;

// Equal for languages that code moves between unchanged.
std::uint32_t family_of(syntax::Language language);

class Outline {
 public:
  // Whether to leave out what comments mark as ignored.
  enum class Markers : std::uint8_t { Honour, Disregard };

  explicit Outline(workspace::FilePtr file, Markers markers = Markers::Honour);

  const workspace::FilePtr& file() const { return file_; }
  const syntax::Tree& tree() const { return file_->tree; }
  const std::vector<Statement>& statements() const { return statements_; }
  // Changes with the file's path or text.
  std::uint64_t identity() const { return identity_; }
  std::uint32_t family() const { return family_; }

  // Replaces the contents of `tokens`.
  void read_tokens(std::uint32_t statement, std::vector<Token>& tokens) const;

 private:
  void list_statements(Markers markers);
  void summarise(Statement& statement, const std::vector<Token>& tokens) const;
  Token token_at(syntax::NodeId id, const Statement& statement) const;

  workspace::FilePtr file_;
  std::uint64_t identity_ = 0;
  std::uint32_t family_ = 0;
  std::vector<Statement> statements_;
  std::vector<bool> starts_statement_;  // by node, ignored ones too
  std::vector<bool> script_variables_;  // by symbol: what the top of a script assigns
};

// Statements [begin, end) of an outline: a function, or a run within one block.
struct Passage {
  const Outline* outline = nullptr;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  // The statements among nodes [begin, end).
  static Passage of_nodes(const Outline& outline, syntax::NodeId begin, syntax::NodeId end);
  // Empty if the function is ignored.
  static Passage of_function(const Outline& outline, std::uint32_t function);

  std::uint32_t size() const { return end - begin; }
  const Statement& operator[](std::uint32_t at) const { return outline->statements()[begin + at]; }
  std::span<const Statement> statements() const {
    return std::span(outline->statements()).subspan(begin, size());
  }
  bool overlaps(const Passage& other) const {
    return outline == other.outline && begin < other.end && other.begin < end;
  }
  bool is_function() const;
  // Whether it decides or computes something, and is not just a run of calls.
  bool has_logic() const;
  std::uint32_t weight() const;
  Fragment fragment() const;
};

}  // namespace cognate::clones
