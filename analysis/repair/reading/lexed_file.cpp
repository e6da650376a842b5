#include "analysis/repair/reading/lexed_file.h"

#include <algorithm>
#include <numeric>

#include "analysis/syntax/characters.h"

namespace cognate::repair {
namespace {

constexpr std::uint32_t kTabWidth = 8;

std::uint32_t indentation_of(std::string_view line) {
  const std::string_view blanks = line.substr(0, line.find_first_not_of(" \t"));
  return static_cast<std::uint32_t>(blanks.size() +
                                    ((kTabWidth - 1) * std::ranges::count(blanks, '\t')));
}

}  // namespace

LexedFile::LexedFile(const syntax::Source& source, syntax::Language source_language)
    : language(source_language) {
  const syntax::Synonyms& synonyms = syntax::synonyms_for({language});
  const std::string_view text = source.text();
  const bool block_comments = synonyms.line_comment == "//";
  std::size_t at = 0;
  for (std::uint32_t number = 1; number <= source.line_count(); ++number) {
    const syntax::Span line = source.line(number);
    const auto first = static_cast<std::uint32_t>(code.size());
    for (at = std::max<std::size_t>(at, line.begin); at < line.end;) {
      const std::string_view rest = text.substr(at, line.end - at);
      if (syntax::is_space(rest[0])) {
        ++at;
      } else if (rest.starts_with(synonyms.line_comment)) {
        break;
      } else if (block_comments && rest.starts_with("/*")) {
        at = std::min(text.find("*/", at + 2), text.size()) + 2;
      } else {
        const std::string_view lexeme = rest.substr(0, syntax::lexeme_length(rest, synonyms));
        const auto [known, is_new] = ids.try_emplace(lexeme, texts.size());
        if (is_new) texts.push_back(lexeme);
        code.push_back(known->second);
        const std::string_view opening = lexeme.substr(0, 5);
        const bool is_long = opening.find(R"(""")") != std::string_view::npos ||
                             opening.find("'''") != std::string_view::npos;
        at += is_long ? syntax::lexeme_length(text.substr(at), synonyms) : lexeme.size();
      }
    }
    if (code.size() == first) continue;
    rows.push_back({number, first, static_cast<std::uint32_t>(code.size()),
                    indentation_of(source.text(line))});
    code.push_back(kLineEnd);
    row_of.resize(code.size(), static_cast<std::uint32_t>(rows.size() - 1));
  }
  index_places();
}

void LexedFile::index_places() {
  place_starts_.resize(texts.size() + 2);
  for (const Id id : code) ++place_starts_[id + 2];
  std::partial_sum(place_starts_.begin(), place_starts_.end(), place_starts_.begin());
  places_.resize(code.size());
  for (std::uint32_t place = 0; place < code.size(); ++place)
    places_[place_starts_[code[place] + 1]++] = place;
}

const LexedFile::Row* LexedFile::row_at(std::uint32_t number) const {
  const auto found = std::ranges::lower_bound(rows, number, {}, &Row::number);
  return found != rows.end() && found->number == number ? &*found : nullptr;
}

Lexemes LexedFile::lexemes_of(const Row& row) const {
  Lexemes lexemes;
  for (const Id id : ids_of(row)) lexemes.emplace_back(texts[id]);
  return lexemes;
}

std::span<const std::uint32_t> LexedFile::places_of(Id id) const {
  if (id >= texts.size()) return {};
  return std::span(places_).subspan(place_starts_[id], place_starts_[id + 1] - place_starts_[id]);
}

Lexemes code_in(std::string_view line, syntax::Language language) {
  const syntax::Source source{std::string(line)};
  const LexedFile file(source, language);
  return file.rows.empty() ? Lexemes() : file.lexemes_of(file.rows[0]);
}

}  // namespace cognate::repair
