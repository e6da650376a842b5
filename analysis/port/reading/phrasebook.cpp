#include "analysis/port/reading/phrasebook.h"

#include <toml++/toml.h>

#include <vector>

#include "analysis/port/declined.h"
#include "analysis/syntax/data_files.h"

namespace cognate::port {

Phrasebook::Phrasebook(syntax::Language language) : language_(language) {
  static const toml::table file = toml::parse(syntax::data_file("porting"));
  std::string_view name = syntax::language_name(language);
  if (!file.contains(name)) name = "common";
  for (; !name.empty(); name = file[name]["extends"].value_or(std::string_view())) {
    for (const auto& [key, value] : *file[name].as_table())
      entries_.emplace(key.str(), value.value_or(std::string()));
  }
}

std::string_view Phrasebook::operator[](std::string_view key) const {
  const auto found = entries_.find(key);
  return found == entries_.end() ? std::string_view() : found->second;
}

std::string_view Phrasebook::need(std::string_view key) const {
  if (!has(key)) decline("no form of `{}` is known that means the same in {}", key, title());
  return (*this)[key];
}

const Phrasebook& phrasebook_of(syntax::Language language) {
  static const std::vector<syntax::Language> languages = syntax::all_languages();
  static const std::vector<Phrasebook> books(languages.begin(), languages.end());
  return books[static_cast<std::size_t>(language)];
}

}  // namespace cognate::port
