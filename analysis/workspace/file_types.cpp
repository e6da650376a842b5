#include "analysis/workspace/file_types.h"

#include <fstream>

#include "support/error.h"
#include "support/text.h"

namespace cognate::workspace {

namespace fs = std::filesystem;

std::optional<syntax::Dialect> dialect_by_name(const fs::path& file, const Settings& settings) {
  for (const auto& [ending, language] : settings.extensions) {
    if (lower_case(file.filename().native()).ends_with(ending)) return syntax::Dialect{language};
  }
  return syntax::dialect_of(file);
}

std::optional<syntax::Dialect> dialect_of_file(const fs::path& file, const Settings& settings) {
  if (const auto dialect = dialect_by_name(file, settings); dialect || file.has_extension())
    return dialect;
  constexpr std::size_t kLongestFirstLine = 256;
  if (std::error_code absent; !fs::is_regular_file(file, absent)) return std::nullopt;
  std::string start(kLongestFirstLine, '\n');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return syntax::dialect_of_script(start);
}

std::optional<syntax::Dialect> dialect_of_text(const fs::path& file, std::string_view text) {
  const auto dialect = dialect_by_name(file, file_settings(file));
  return dialect || file.has_extension() ? dialect : syntax::dialect_of_script(text);
}

Settings file_settings(const fs::path& file) try {
  return {.extensions = find_settings(file).extensions};
} catch (const Error&) {
  return {};
}

bool may_hold_code_of(const File& file, const fs::path& earlier) {
  if (file.path.extension() == earlier.extension()) return true;
  const auto dialect = syntax::dialect_of(earlier);
  return dialect && syntax::same_family(dialect->language, file.tree.language);
}

}  // namespace cognate::workspace
