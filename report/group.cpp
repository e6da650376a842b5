#include "report/group.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "report/place.h"
#include "report/terminal.h"

namespace cognate::report {
namespace {

using clones::CloneKind;

constexpr std::size_t kMembersShown = 12;

std::string heading(const clones::ListedGroup& group) {
  const std::size_t count = group.members.size();
  if (group.kind == CloneKind::CrossLanguage) {
    std::set<std::string_view> languages;
    for (const auto& member : group.members)
      languages.insert(language_title(member.place.language));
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

std::string member_text(const clones::ListedMember& member) {
  workspace::Place place = member.place;
  if (!member.is_function) {
    place.name = fmt::format("to line {}{}{}", place.end_line, place.name.empty() ? "" : ", in ",
                             place.name);
  }
  return describe(place);
}

}  // namespace

std::string group_text(const clones::ListedGroup& group, bool verbose,
                       const std::vector<bool>& is_new) {
  std::string text =
      heading(group) + (group.among_tests ? styled(Style::Dim, " in tests") : "") + "\n";
  std::size_t hidden = 0;
  for (std::size_t at = 0; at < group.members.size(); ++at) {
    const bool is_marked = !is_new.empty() && is_new[at];
    if (verbose || is_marked || at < kMembersShown) {
      text += "  " + member_text(group.members[at]) +
              (is_marked ? styled(Style::Yellow, " (new)") : "") + "\n";
    } else {
      ++hidden;
    }
  }
  if (hidden > 0)
    text += styled(Style::Dim, fmt::format("  and {} more (--verbose lists them)", hidden)) + "\n";
  return text + "\n";
}

Json group_json(const clones::ListedGroup& group, const std::vector<bool>& is_new) {
  Json json{{"kind", kind_name(group.kind)},
            {"score", score_json(group.score)},
            {"members", Json::array()}};

  if (!is_new.empty()) json["new_members"] = Json::array();
  for (std::size_t at = 0; at < is_new.size(); ++at) {
    if (is_new[at]) json["new_members"].push_back(at);
  }
  if (group.among_tests) json["tests"] = true;
  // Last, as an ordered object copies all its values when it grows.
  for (const clones::ListedMember& member : group.members)
    json["members"].push_back(place_json(member.place));
  return json;
}

}  // namespace cognate::report
