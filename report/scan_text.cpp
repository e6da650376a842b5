#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "analysis/workspace/coverage.h"
#include "report/place.h"
#include "report/scan.h"
#include "report/skipped.h"
#include "report/terminal.h"

namespace cognate::report {
namespace {

using clones::CloneGroup;
using clones::CloneKind;

constexpr std::size_t kMembersShown = 12;

std::string heading(const CloneGroup& group) {
  const std::size_t count = group.members.size();
  if (group.kind == CloneKind::CrossLanguage) {
    std::set<std::string_view> languages;
    for (const auto& member : group.members)
      languages.insert(language_title(member.tree().language));
    return styled(Style::Bold, fmt::format("Twins in {}", fmt::join(languages, ", "))) +
           styled(Style::Dim, fmt::format(" (score {:.2f})", group.score));
  }
  const std::string_view kind = group.kind == CloneKind::Exact     ? "exact copies"
                                : group.kind == CloneKind::Renamed ? "renamed copies"
                                                                   : "near misses";
  const std::string alike =
      group.kind == CloneKind::NearMiss ? fmt::format(", {:.0f}% alike", 100 * group.score) : "";
  return styled(Style::Bold, fmt::format("{} {}", count, kind)) +
         styled(Style::Dim,
                fmt::format(" ({} repeated{})", counted(group.wasted_lines(), "line"), alike));
}

std::string member_text(const clones::Fragment& member) {
  workspace::Place place = member.place();
  if (!member.is_function()) {
    place.name = fmt::format("to line {}{}{}", place.end_line, place.name.empty() ? "" : ", in ",
                             place.name);
  }
  return describe(place);
}

std::string group_text(const engine::Scan& scan, std::size_t index, bool verbose) {
  const CloneGroup& group = scan.groups[index];
  std::string text =
      heading(group) + (scan.is_among_tests(index) ? styled(Style::Dim, " in tests") : "") + "\n";
  std::size_t hidden = 0;
  for (std::size_t at = 0; at < group.members.size(); ++at) {
    const bool is_new = !scan.is_new.empty() && scan.is_new[index][at];
    if (verbose || is_new || at < kMembersShown) {
      text += "  " + member_text(group.members[at]) +
              (is_new ? styled(Style::Yellow, " (new)") : "") + "\n";
    } else {
      ++hidden;
    }
  }
  if (hidden > 0)
    text += styled(Style::Dim, fmt::format("  and {} more (--verbose lists them)", hidden)) + "\n";
  return text + "\n";
}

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
  if (found.empty()) found.emplace_back(scan.known_groups > 0 ? "No new clones" : "No clones");
  std::string text =
      fmt::format("{} in {}, {} and {}.\n", fmt::join(found, " and "),
                  counted(scan.workspace.files.size(), "file"), counted(scan.lines(), "line"),
                  counted(scan.functions(), "function"));
  if (scan.test_groups > 0)
    text += fmt::format("{} in tests; --no-tests leaves them out.\n",
                        counted(scan.test_groups, "group"));
  if (scan.known_groups > 0)
    text += fmt::format("{} not shown.\n", counted(scan.known_groups, "known group"));
  return text;
}

}  // namespace

std::string scan_text(const engine::Scan& scan, const ScanDisplay& display) {
  std::string text;
  // Twins are meant to exist, so they follow the copies.
  for (const bool twins : {false, true}) {
    for (std::size_t index = 0; index < display.shown(scan); ++index) {
      if ((scan.groups[index].kind == CloneKind::CrossLanguage) == twins)
        text += group_text(scan, index, display.verbose);
    }
  }
  return text + skipped_text(workspace::left_out_of(scan.workspace), display.verbose) +
         summary(scan);
}

}  // namespace cognate::report
