#include "analysis/syntax/lexer.h"

#include <algorithm>

#include "support/text.h"

namespace cognate::syntax {
namespace {

bool is_quote(char c) { return c == '"' || c == '\'' || c == '`'; }
bool is_name_character(char c) { return is_word_character(c) || c == '$'; }

std::size_t string_length(std::string_view rest, const Synonyms& language) {
  const bool triple = rest.starts_with(R"(""")") || rest.starts_with("'''");
  const std::string_view quote = rest.substr(0, triple ? 3 : 1);
  // A lifetime or label has no closing quote.
  if (language.lifetimes && rest[0] == '\'' && rest.size() > 2 && rest[1] != '\\' &&
      rest[2] != '\'' && static_cast<unsigned char>(rest[1]) < 0x80)
    return 1;
  for (std::size_t at = quote.size(); at < rest.size(); at += rest[at] == '\\' ? 2 : 1) {
    if (rest.substr(at).starts_with(quote)) return at + quote.size();
  }
  return rest.size();
}

std::size_t number_length(std::string_view rest) {
  std::size_t at = 1;
  for (; at < rest.size(); ++at) {
    const char next = at + 1 < rest.size() ? rest[at + 1] : ' ';
    const bool point = rest[at] == '.' && next != '.' && (!is_lower(next) || next == 'f');
    const bool exponent = (rest[at] == '-' || rest[at] == '+') && to_lower(rest[at - 1]) == 'e' &&
                          !contains(rest.substr(0, 2), "x");
    const bool separator = rest[at] == '\'' && is_digit(next);
    if (!is_word_character(rest[at]) && !point && !exponent && !separator) break;
  }
  return at;
}

std::size_t symbol_length(std::string_view rest, const Synonyms& language) {
  for (std::size_t length = std::min<std::size_t>(4, rest.size()); length > 1; --length) {
    if (language.signs.contains(rest.substr(0, length))) return length;
  }
  return 1;
}

}  // namespace

std::size_t lexeme_length(std::string_view rest, const Synonyms& language) {
  if (is_digit(rest[0])) return number_length(rest);
  const std::size_t word = std::ranges::find_if_not(rest, is_name_character) - rest.begin();
  const bool prefixed =
      word < rest.size() && is_quote(rest[word]) &&
      (word == 0 || is_one_of(lower_case(rest.substr(0, word)), "r b f u l $ rb br fr rf u8"));
  if (prefixed) return word + string_length(rest.substr(word), language);
  return word > 0 ? word : symbol_length(rest, language);
}

LexemeKind kind_of(std::string_view lexeme) {
  if (is_digit(lexeme[0])) return LexemeKind::Number;
  if (lexeme.size() > 1 && std::ranges::any_of(lexeme.substr(0, 3), is_quote))
    return LexemeKind::String;
  return is_name_character(lexeme[0]) ? LexemeKind::Word : LexemeKind::Symbol;
}

}  // namespace cognate::syntax
