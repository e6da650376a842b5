#include "analysis/repair/lexemes.h"

#include <algorithm>
#include <numeric>

#include "analysis/syntax/characters.h"
#include "analysis/text.h"

namespace cognate::repair {
namespace {

using syntax::is_digit;
using syntax::Language;

bool is_quote(char c) { return c == '"' || c == '\'' || c == '`'; }
bool is_name_character(char c) { return syntax::is_word_character(c) || c == '$'; }

std::size_t string_length(std::string_view rest, Language language) {
  const bool triple = rest.starts_with(R"(""")") || rest.starts_with("'''");
  const std::string_view quote = rest.substr(0, triple ? 3 : 1);
  // A lifetime or label has no closing quote.
  if (language == Language::Rust && rest[0] == '\'' && rest.size() > 2 && rest[1] != '\\' &&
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
    const bool point = rest[at] == '.' && next != '.' && (!syntax::is_lower(next) || next == 'f');
    const bool exponent = (rest[at] == '-' || rest[at] == '+') &&
                          syntax::to_lower(rest[at - 1]) == 'e' &&
                          !contains(rest.substr(0, 2), "x");
    const bool separator = rest[at] == '\'' && is_digit(next);
    if (!syntax::is_word_character(rest[at]) && !point && !exponent && !separator) break;
  }
  return at;
}

std::size_t symbol_length(std::string_view rest, Language language) {
  constexpr std::string_view kShared =
      "<<= >>= ... == != <= >= += -= *= /= %= &= |= ^= << >> -> :=";
  const std::string_view own = language == Language::Python ? "**= //= ** //"
                               : language == Language::Rust ? "..= .. && || :: =>"
                               : language == Language::Go
                                   ? "&& || ++ -- <- &^"
                                   : ">>>= >>> === !== && || ++ -- :: => ?. ??";
  for (std::size_t length = std::min<std::size_t>(4, rest.size()); length > 1; --length) {
    const std::string_view symbol = rest.substr(0, length);
    if (!contains(symbol, " ") && (is_one_of(symbol, kShared) || is_one_of(symbol, own)))
      return length;
  }
  const bool power = rest.starts_with("**") && syntax::same_family(language, Language::JavaScript);
  return power ? 2 : 1;
}

std::size_t lexeme_length(std::string_view rest, Language language) {
  if (is_digit(rest[0])) return number_length(rest);
  const std::size_t word = std::ranges::find_if_not(rest, is_name_character) - rest.begin();
  const bool prefixed =
      word < rest.size() && is_quote(rest[word]) &&
      (word == 0 || is_one_of(lower_case(rest.substr(0, word)), "r b f u l $ rb br fr rf u8"));
  if (prefixed) return word + string_length(rest.substr(word), language);
  return word > 0 ? word : symbol_length(rest, language);
}

}  // namespace

std::vector<std::string_view> lex(std::string_view line, Language language) {
  std::vector<std::string_view> lexemes;
  while (!line.empty()) {
    const bool space = syntax::is_space(line[0]);
    const std::size_t length = space ? 1 : lexeme_length(line, language);
    if (!space) lexemes.push_back(line.substr(0, length));
    line.remove_prefix(length);
  }
  return lexemes;
}

Lexemes lexemes_of(std::string_view line, Language language) {
  const std::vector<std::string_view> views = lex(line, language);
  return {views.begin(), views.end()};
}

LexemeKind kind_of(std::string_view lexeme) {
  if (is_digit(lexeme[0])) return LexemeKind::Number;
  if (lexeme.size() > 1 && std::ranges::any_of(lexeme.substr(0, 3), is_quote))
    return LexemeKind::String;
  return is_name_character(lexeme[0]) ? LexemeKind::Word : LexemeKind::Symbol;
}

bool selects_member(std::string_view lexeme, Language language) {
  if (lexeme == "->") return syntax::same_family(language, Language::C);
  return lexeme == "." || lexeme == "::" || lexeme == "?.";
}

std::string unmatched_brackets(std::span<const std::string> lexemes) {
  std::string open;
  for (const std::string& lexeme : lexemes) {
    const std::size_t bracket = std::string_view("([{)]}").find(lexeme[0]);
    if (bracket == std::string_view::npos) continue;
    if (bracket >= 3 && open.ends_with("([{"[bracket - 3])) {
      open.pop_back();
    } else {
      open += lexeme[0];
    }
  }
  return open;
}

std::size_t edit_distance(const Lexemes& from, const Lexemes& to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const std::string& lexeme : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t replaced = diagonal + (lexeme == to[at - 1] ? 0 : 1);
      diagonal = row[at];
      row[at] = std::min({replaced, row[at] + 1, row[at - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace cognate::repair
