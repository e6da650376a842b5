#include "analysis/comments/reading/conventions.h"

#include <map>
#include <string>
#include "analysis/syntax/data_files.h"
#include "support/text.h"

namespace cognate::comments {

std::string_view convention(std::string_view table, syntax::Language language) {
  static const auto tables = [] {
    std::map<std::string_view, syntax::WordLists> read;
    for (const std::string_view name :
         split("copied_types public_words null_checks assertions unwrapping "
               "error_makers unsafe_words property_words",
               " "))
      read[name] = syntax::word_lists("documenting", name);
    return read;
  }();
  const syntax::WordLists& lists = tables.at(table);
  const auto found = lists.find(language_name(language));
  return found == lists.end() ? std::string_view() : found->second;
}

std::string_view partner_in(std::string_view table, syntax::Language language,
                            std::string_view first) {
  const auto words = split(convention(table, language), " ");
  for (std::size_t at = 0; at + 1 < words.size(); at += 2) {
    if (words[at] == first) return words[at + 1];
  }
  return {};
}

}  // namespace cognate::comments
