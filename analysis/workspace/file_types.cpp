#include "analysis/workspace/file_types.h"

#include <fstream>

#include "support/text.h"

namespace cognate::workspace {

std::optional<syntax::Dialect> dialect_of_file(const std::filesystem::path& file,
                                               const Settings& settings) {
  for (const auto& [ending, language] : settings.extensions) {
    if (lower_case(file.filename().native()).ends_with(ending)) return syntax::Dialect{language};
  }
  if (file.has_extension()) return syntax::dialect_of(file);
  constexpr std::size_t kLongestFirstLine = 256;
  if (std::error_code absent; !std::filesystem::is_regular_file(file, absent)) return std::nullopt;
  std::string start(kLongestFirstLine, '\n');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return syntax::dialect_of_script(start);
}

}  // namespace cognate::workspace
