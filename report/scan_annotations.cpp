#include <fmt/format.h>

#include <array>

#include "analysis/workspace/coverage.h"
#include "report/annotations.h"
#include "report/scan.h"

namespace cognate::report {

Annotations scan_annotations(const engine::Scan& scan, const ScanDisplay& display) {
  constexpr std::string_view kShare =
      "Share the code, or accept the group with `cognate scan --accept FILE:LINE`.";
  // Both in the order of CloneKind.
  const std::vector<Rule> rules = {
      {"exact", "Code repeated with at most other comments and formatting", "warning", kShare},
      {"renamed", "Code repeated with other names or literals", "warning", kShare},
      {"near-miss", "Code repeated with statements added, removed or changed", "warning", kShare},
      {"cross-language", "A function with twins in other languages", "note",
       "Change them together; `cognate drift` tells when one is left behind."}};
  static constexpr std::array kRelations = {"is an exact copy of", "is a renamed copy of",
                                            "is nearly a copy of", "is a twin of"};

  const std::vector<std::uint64_t> fingerprints = engine::fingerprints(scan.groups);
  std::vector<Annotation> results;
  for (std::size_t index = 0; index < display.shown(scan); ++index) {
    const clones::CloneGroup& group = scan.groups[index];
    const auto kind = static_cast<std::size_t>(group.kind);
    // A pull request shows only the results in its own lines.
    const std::size_t primary = scan.is_new.empty() ? 0
                                                    : std::ranges::find(scan.is_new[index], true) -
                                                          scan.is_new[index].begin();
    Annotation result{.rule = rules[kind].id,
                      .place = group.members[primary].place(),
                      .fingerprint = fingerprints[index]};
    result.message =
        fmt::format("{} {}", group.members[primary].is_function() ? result.place.name : "This code",
                    kRelations[kind]);
    for (std::size_t at = 0; at < group.members.size(); ++at) {
      if (at != primary) result.related.push_back(group.members[at].place());
    }
    results.push_back(std::move(result));
  }
  return {rules, std::move(results), workspace::left_out_of(scan.workspace)};
}

}  // namespace cognate::report
