#include "analysis/repair/errors/tokens.h"

#include <algorithm>

#include "analysis/repair/reading/code_lines.h"
#include "support/text.h"

namespace cognate::repair {

Tokens::Tokens(const syntax::Tree& tree) : source_(&tree.source) {
  const std::string code = code_of(tree);
  for (std::uint32_t number = 1; number <= source_->line_count(); ++number) {
    const syntax::Span line = source_->line(number);
    const std::string_view text = std::string_view(code).substr(line.begin, line.end - line.begin);
    if (traits_of(tree.language).hooks.preprocessor && trim(text).starts_with('#')) continue;
    for (const std::string_view lexeme : lex(text, tree.language)) {
      const auto begin = static_cast<std::uint32_t>(lexeme.data() - code.data());
      spans_.push_back({begin, begin + static_cast<std::uint32_t>(lexeme.size())});
    }
  }
}

syntax::Span Tokens::span(std::size_t index) const {
  const auto end = static_cast<std::uint32_t>(source_->text().size());
  return index < size() ? spans_[index] : syntax::Span{end, end};
}

bool Tokens::is_word(std::size_t index) const {
  return index < size() && kind_of((*this)[index]) == LexemeKind::Word;
}

std::size_t Tokens::at(std::uint32_t offset) const {
  return std::ranges::upper_bound(spans_, offset, {}, &syntax::Span::end) - spans_.begin();
}

std::size_t Tokens::partner(std::size_t bracket) const {
  const bool opens = is_one_of((*this)[bracket], "( [ {");
  int depth = 0;
  for (std::size_t index = bracket; index < size(); opens ? ++index : --index) {
    depth += static_cast<int>(is_one_of((*this)[index], "( [ {")) -
             static_cast<int>(is_one_of((*this)[index], ") ] }"));
    if (depth == 0) return index;
  }
  return size();
}

std::size_t Tokens::clause_start(std::size_t index) const {
  for (int angles = 0; index > 0; --index) {
    const std::string_view before = (*this)[index - 1];
    if (is_one_of(before, "; { } ( :") || (before == "," && angles <= 0)) break;
    if (const std::size_t open = before == ")" ? partner(index - 1) : size(); open < index) {
      if (is_one_of((*this)[open - 1], "if for while switch")) break;
      index = open + 1;
    }
    if (is_one_of(before, "> >>")) angles += static_cast<int>(before.size());
    if (before == "<") --angles;
  }
  return index;
}

}  // namespace cognate::repair
