// A file as repair sees it: the lines of its functions as lexemes, with the expressions that the
// unified tree finds in each.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "analysis/repair/reading/lexemes.h"
#include "analysis/syntax/traits.h"
#include "analysis/syntax/tree.h"

namespace cognate::repair {

// A model's time and memory grow with the square of what it reads. So a longer line is not read,
// replaced or proposed.
inline constexpr std::size_t kMaxLineLexemes = 120;
inline constexpr std::size_t kMaxLineBytes = 500;  // without blanks and comments

// The text with comments blanked, and the later lines of long strings too.
std::string code_of(const syntax::Tree& tree);

// With no lexemes, it stands for no line at all.
struct Line {
  int depth = 0;  // of nesting, within the outermost function
  Lexemes lexemes;

  bool is_too_long() const;
  auto operator<=>(const Line&) const = default;
};

// Lexemes [first, last) of a line.
struct Expression {
  syntax::NodeId node = 0;
  syntax::NodeId parent = 0;
  std::size_t first = 0;
  std::size_t last = 0;
};

struct ListedLine : Line {
  std::uint32_t number = 0;
  std::uint32_t function = 0;  // the outermost one, as an index into Tree::functions
  std::vector<syntax::Span> spans;
  std::vector<Expression> expressions;
  std::vector<bool> fixed;  // by lexeme: it is part of a type, or declares a name
};

using NameSet = std::set<std::string, std::less<>>;

// Indices [first, last) into Listing::lines.
struct LineRange {
  std::size_t first = 0;
  std::size_t last = 0;
};

struct Listing {
  // The tree must outlive it.
  explicit Listing(const syntax::Tree& tree);

  syntax::Language language() const { return tree->language; }
  const syntax::Traits& traits() const { return traits_of(language()); }
  // The index of the first listed line with that number or a later one.
  std::size_t index_of(std::uint32_t number) const;
  LineRange function_around(std::size_t index) const;
  // What a model reads to judge a line: its function, or the nearest part of a long one, and whole
  // neighbours while they fit into `lexemes`.
  std::vector<std::size_t> context_of(std::size_t index, std::size_t lexemes) const;

  const syntax::Tree* tree;
  std::vector<ListedLine> lines;  // those with code, in order
  NameSet words;                  // of the whole file, unless they follow a dot
  NameSet members;                // the words that do
  std::map<std::string, std::size_t, std::less<>> uses;  // of each, together
};

}  // namespace cognate::repair
