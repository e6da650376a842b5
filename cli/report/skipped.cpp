#include "cli/report/skipped.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "analysis/workspace/disk.h"
#include "cli/report/terminal.h"

namespace cognate::cli {

std::string skipped_text(const std::vector<workspace::Skipped>& skipped, bool verbose) {
  constexpr std::size_t kPathsShown = 3;
  std::map<std::string, std::vector<std::string>> by_reason;
  for (const auto& [path, reason] : skipped)
    by_reason[reason].push_back(workspace::display_path(path));
  std::string text;
  for (auto& [reason, paths] : by_reason) {
    if (!verbose && paths.size() > kPathsShown + 1) {
      const std::size_t more = paths.size() - kPathsShown;
      paths.resize(kPathsShown);
      paths.back() += fmt::format(" and {} more", more);
    }
    text += styled(Style::Dim,
                   printable(fmt::format("Skipped ({}): {}", reason, fmt::join(paths, ", ")))) +
            "\n";
  }
  return text;
}

}  // namespace cognate::cli
