#include <fmt/format.h>
#include <fmt/ranges.h>

#include "analysis/workspace/coverage.h"
#include "report/group.h"
#include "report/scan.h"
#include "report/skipped.h"
#include "report/terminal.h"

namespace cognate::report {
namespace {

using clones::CloneGroup;
using clones::CloneKind;

std::string summary(const engine::Scan& scan) {
  const auto twins = static_cast<std::size_t>(
      std::ranges::count(scan.groups, CloneKind::CrossLanguage, &CloneGroup::kind));
  const std::size_t copies = scan.groups.size() - twins;
  std::vector<std::string> found;
  if (copies > 0) {
    found.push_back(fmt::format("{} of copies ({:.1f}% of lines)", counted(copies, "group"),
                                scan.duplicated_percent()));
  }
  if (twins > 0) found.push_back(counted(twins, "group") + " of twins");
  if (scan.workspace.files.empty()) return "No source file was read.\n";
  if (found.empty()) found.emplace_back(scan.known.empty() ? "No clones" : "No new clones");
  std::string text =
      fmt::format("{} in {}, {} and {}.\n", fmt::join(found, " and "),
                  counted(scan.workspace.files.size(), "file"), counted(scan.lines(), "line"),
                  counted(scan.functions(), "function"));
  if (scan.test_groups > 0)
    text += fmt::format("{} in tests; --no-tests leaves them out.\n",
                        counted(scan.test_groups, "group"));
  if (!scan.known.empty())
    text += fmt::format("{} not shown.\n", counted(scan.known.size(), "known group"));
  return text;
}

}  // namespace

std::string scan_text(const engine::Scan& scan, const ScanDisplay& display) {
  std::string text;
  // Twins are meant to exist, so they follow the copies.
  for (const bool twins : {false, true}) {
    for (std::size_t index = 0; index < display.shown(scan); ++index) {
      if ((scan.groups[index].kind == CloneKind::CrossLanguage) == twins)
        text += group_text(clones::ListedGroup::of(scan.groups[index], scan.is_among_tests(index)),
                           display.verbose,
                           scan.is_new.empty() ? std::vector<bool>() : scan.is_new[index]);
    }
  }
  return text + skipped_text(workspace::left_out_of(scan.workspace), display.verbose) +
         summary(scan);
}

}  // namespace cognate::report
