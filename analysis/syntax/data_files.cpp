#include "analysis/syntax/data_files.h"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include "support/text.h"

namespace cognate::syntax {

std::string_view data_file(std::string_view name) {
  static const std::map<std::string_view, std::string_view> files{
#include "data_files.inc"
  };
  return files.at(name);
}

WordLists word_lists(std::string_view name, std::string_view table) {
  const toml::table file = toml::parse(data_file(name), name);
  WordLists lists;
  if (!file.contains(table)) return lists;
  for (const auto& [key, words] : file.at(table).ref<toml::table>()) {
    lists.emplace(key.str(),
                  fmt::to_string(fmt::join(split(words.value_or(std::string_view()), " \n"), " ")));
  }
  return lists;
}

}  // namespace cognate::syntax
