// How the built-in model reads and writes code. A line is its depth and its lexemes. A name or
// literal of several pieces becomes one placeholder token, which makes copying it a single step. A
// hidden line leaves a gap in the positions, and its answer is written there.
#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "analysis/repair/model/tokenizer.h"
#include "analysis/repair/reading/code_lines.h"
#include "analysis/weights.h"
#include "models/files/language_model.h"

namespace cognate::repair {

// Raise this when the same code gives other tokens; weights record it.
inline constexpr int kNotationVersion = 1;

// One prompt's notation. A copy keeps the placeholders that were given out so far.
class Notation {
 public:
  enum Mark : Token { kEnd, kGap, kFill, kBroken, kFix, kFirstDepth };
  static constexpr int kDepths = 8;
  // A broken line stands this far after its gap, and the code goes on twice as far.
  static constexpr std::int32_t kLineRoom = 40;

  // The tokenizer's first tokens: marks, depths, languages and placeholders.
  static std::vector<std::string> specials(const ModelLanguages& languages);

  // `first_placeholder` varies in training, so that each is learned as well as the others.
  Notation(const Tokenizer& tokenizer, const ModelLanguages& languages, syntax::Language language,
           std::size_t first_placeholder = 0);

  void add_line(const Line& line);
  // Returns its position.
  std::int32_t add_gap();
  const models::Passage& prompt() const { return prompt_; }

  // What asks for the gap's line, given nothing or given a broken version of it.
  static models::Passage fill_cue(std::int32_t gap);
  models::Passage fix_cue(std::int32_t gap, const Line& broken);
  // Names that the model has not seen are spelled out.
  Tokens answer(const Line& line) const;

  // With the space that starts a lexeme. Empty for marks and unused placeholders.
  std::string_view text_of(Token token) const;

 private:
  static constexpr std::size_t kFamilies = 4;

  void introduce(const Line& line);
  // Lets a piece stand for a lexeme, as `total` for `$total`, unless it stands for another.
  bool lend(std::string_view piece, std::string_view lexeme);
  std::optional<Token> unused_placeholder(std::size_t family) const;

  const Tokenizer* tokenizer_;
  // What the model is not shown of a language that it never saw.
  std::string_view sigil_;
  std::string_view block_end_;
  models::Passage prompt_;
  std::int32_t position_ = 1;
  Token placeholder_base_;
  std::size_t first_placeholder_;
  std::array<std::size_t, kFamilies> used_{};
  std::map<std::string, Token, std::less<>> placeholders_;
  std::map<Token, std::string> meanings_;
};

}  // namespace cognate::repair
