#include "report/skipped.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "analysis/workspace/coverage.h"
#include "analysis/workspace/disk.h"
#include "report/terminal.h"

namespace cognate::report {
namespace {

using Cause = workspace::Skipped::Cause;

std::string dim_line(const std::string& text) { return styled(Style::Dim, printable(text)) + "\n"; }

}  // namespace

std::string skipped_text(const std::vector<workspace::Skipped>& skipped, bool verbose) {
  constexpr std::size_t kPathsShown = 3;
  std::map<std::string, std::vector<std::string>> by_heading;
  for (const auto& [path, reason, cause] : skipped) {
    std::string name = workspace::display_path(path);
    if (cause == Cause::Partly) {
      std::string heading = reason.substr(0, reason.find(':'));
      heading[0] = static_cast<char>(std::toupper(heading[0]));
      // Such a reason ends with its line, if it has one.
      if (std::isdigit(static_cast<unsigned char>(reason.back())) != 0)
        name += ":" + reason.substr(reason.rfind(' ') + 1);
      by_heading[heading].push_back(std::move(name));
    } else if (cause != Cause::Language || verbose) {
      by_heading[fmt::format("Skipped ({})", reason)].push_back(std::move(name));
    }
  }
  std::string text;
  for (auto& [heading, paths] : by_heading) {
    if (!verbose && paths.size() > kPathsShown + 1) {
      const std::size_t more = paths.size() - kPathsShown;
      paths.resize(kPathsShown);
      paths.back() += fmt::format(" and {} more", more);
    }
    text += dim_line(fmt::format("{}: {}", heading, fmt::join(paths, ", ")));
  }
  const std::string unknown = workspace::unknown_languages_in(skipped);
  return unknown.empty() ? text : text + dim_line(unknown + ".");
}

std::vector<workspace::Skipped> unchecked_among(std::vector<workspace::Skipped> left_out) {
  std::erase_if(left_out, [](const auto& each) { return each.cause == Cause::Choice; });
  return left_out;
}

}  // namespace cognate::report
