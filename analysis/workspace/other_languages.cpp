#include "analysis/workspace/other_languages.h"

#include <fstream>
#include <map>

#include "analysis/syntax/data_files.h"
#include "support/text.h"

namespace cognate::workspace {
namespace {

bool is_script(const std::filesystem::path& file) {
  std::error_code unreadable;
  if (!std::filesystem::is_regular_file(file, unreadable)) return false;
  std::ifstream stream(file);
  return stream.get() == '#' && stream.get() == '!';
}

}  // namespace

std::optional<std::string_view> other_language_of(const std::filesystem::path& file) {
  static const auto by_extension = [] {
    std::map<std::string, std::string> names;
    for (const auto& [name, extensions] : syntax::word_lists("other_languages", "extensions")) {
      for (const std::string_view extension : split(extensions, " "))
        names.emplace(extension, name);
    }
    return names;
  }();
  const std::string extension = lower_case(file.extension().native());
  if (const auto found = by_extension.find(extension); found != by_extension.end())
    return found->second;
  if (extension.empty() && is_script(file)) return "#! scripts";
  return std::nullopt;
}

}  // namespace cognate::workspace
