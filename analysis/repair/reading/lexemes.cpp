#include "analysis/repair/reading/lexemes.h"

#include <algorithm>
#include <numeric>

#include "analysis/syntax/characters.h"

namespace cognate::repair {

using syntax::Language;

std::vector<std::string_view> lex(std::string_view line, Language language) {
  const syntax::Synonyms& synonyms = syntax::synonyms_for({language});
  std::vector<std::string_view> lexemes;
  while (!line.empty()) {
    const bool space = syntax::is_space(line[0]);
    const std::size_t length = space ? 1 : syntax::lexeme_length(line, synonyms);
    if (!space) lexemes.push_back(line.substr(0, length));
    line.remove_prefix(length);
  }
  return lexemes;
}

Lexemes lexemes_of(std::string_view line, Language language) {
  const std::vector<std::string_view> views = lex(line, language);
  return {views.begin(), views.end()};
}

bool selects_member(std::string_view lexeme, Language language) {
  if (lexeme == "->") return traits_of(language).arrow_members;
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

bool may_be_misspelt(std::string_view written, std::string_view meant) {
  const std::size_t most = written.size() < 5 ? 1 : 2;
  if (written == meant || written.size() < 3 || meant.size() + most < written.size() ||
      meant.size() > written.size() + most)
    return false;
  const auto letters_of = [](std::string_view word) {
    Lexemes letters;
    for (const char letter : word) letters.emplace_back(1, syntax::to_lower(letter));
    return letters;
  };
  // Two letters in the wrong order are one slip.
  return edit_distance(letters_of(written), letters_of(meant)) <=
         (std::ranges::is_permutation(written, meant) ? 2 : most);
}

}  // namespace cognate::repair
