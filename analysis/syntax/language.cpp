#include "analysis/syntax/language.h"

#include <algorithm>
#include <array>
#include <string>

#include "support/text.h"

extern "C" {
#include "grammars.inc"
}

namespace cognate::syntax {
namespace {

struct Row {
  std::string_view name, title, family, extensions, shared_extensions, variant_extensions;
  std::string_view markup_extensions, notebook_extensions, aliases;
  std::array<const TSLanguage* (*)(), 2> grammars;  // its own, and its variant's
};

constexpr auto kRows = std::to_array<Row>({
#include "languages.inc"
});

constexpr std::size_t number_of(std::string_view name) {
  return std::ranges::find(kRows, name, &Row::name) - kRows.begin();
}
static_assert(
    std::ranges::all_of(kRows, [](const Row& row) { return number_of(row.family) < kRows.size(); }),
    "a `family` in synonyms/ names no language");

const Row& row_of(Language language) { return kRows[static_cast<std::size_t>(language)]; }

}  // namespace

const std::size_t kLanguageCount = kRows.size();

std::vector<Language> all_languages() {
  std::vector<Language> languages(kRows.size());
  for (std::size_t at = 0; at < kRows.size(); ++at) languages[at] = static_cast<Language>(at);
  return languages;
}

std::string_view language_name(Language language) { return row_of(language).name; }

std::string_view language_title(Language language) { return row_of(language).title; }

std::optional<Language> language_named(std::string_view name) {
  const std::size_t number = number_of(name);
  return number < kRows.size() ? std::optional(static_cast<Language>(number)) : std::nullopt;
}

Language base_language(Language language) {
  return static_cast<Language>(number_of(row_of(language).family));
}

std::optional<Dialect> dialect_of(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  const auto row = std::ranges::find_if(
      kRows, [&](const Row& each) { return is_one_of(extension, each.extensions); });
  if (row == kRows.end()) return std::nullopt;
  const Container container = is_one_of(extension, row->markup_extensions)     ? Container::Markup
                              : is_one_of(extension, row->notebook_extensions) ? Container::Notebook
                                                                               : Container::None;
  return Dialect{static_cast<Language>(row - kRows.begin()),
                 is_one_of(extension, row->variant_extensions),
                 is_one_of(extension, row->shared_extensions), container};
}

std::optional<Dialect> dialect_named(std::string_view name) {
  const auto* row = std::ranges::find_if(
      kRows, [&](const Row& each) { return name == each.name || is_one_of(name, each.aliases); });
  if (name.empty() || row == kRows.end()) return std::nullopt;
  return Dialect{static_cast<Language>(row - kRows.begin())};
}

std::optional<Dialect> dialect_of_script(std::string_view text) {
  if (!text.starts_with("#!")) return std::nullopt;
  for (const std::string_view word : split(text.substr(0, text.find_first_of("\r\n")), "#! \t")) {
    const std::string_view program = word.substr(word.rfind('/') + 1);
    if (program == "env" || word.starts_with('-') || contains(word, "=")) continue;
    return dialect_named(trim(program, "0123456789."));
  }
  return std::nullopt;
}

const TSLanguage* grammar_of(Dialect dialect) {
  return row_of(dialect.language).grammars[dialect.variant ? 1 : 0]();
}

}  // namespace cognate::syntax
