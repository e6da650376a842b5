#include "analysis/drift/differences/audit.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/parallel.h"
#include "analysis/twins/constants.h"
#include "analysis/twins/port_map.h"

namespace cognate::drift {
namespace {

// A member of a group, one of its lines, and a kind of difference there.
using Spot = std::tuple<std::size_t, std::uint32_t, DifferenceKind>;

std::vector<Finding> audit_group(const clones::TwinGroup& group, const Intended& intended,
                                 const clones::Pairings& pairings) {
  const std::vector<workspace::FunctionRef>& ports = group.members;
  std::map<Spot, Finding> by_spot;
  const auto note = [&](std::size_t own, std::size_t other, const Difference& difference) {
    Finding& finding = by_spot
                           .try_emplace({own, difference.left_line, difference.kind},
                                        Finding{ports[own], {}, ports.size()})
                           .first->second;
    if (std::ranges::count(finding.against, ports[other], &Disagreement::twin) > 0) return;
    finding.against.push_back({ports[other], difference});
    finding.score += difference.confidence;
  };
  for (std::size_t one = 0; one < ports.size(); ++one) {
    for (std::size_t other = one + 1; other < ports.size(); ++other) {
      if (intended.contains(ports[one], ports[other]) || pairings.refuses(ports[one], ports[other]))
        continue;
      for (const Difference& difference : differences(ports[one], ports[other])) {
        note(one, other, difference);
        note(other, one, difference.reversed());
      }
    }
  }

  std::vector<Finding> findings;
  for (auto& [spot, finding] : by_spot) {
    // Its mean confidence, by the share of the other ports that disagree, and a little for their
    // number.
    const auto votes = static_cast<double>(finding.against.size());
    finding.score *=
        group.score * std::sqrt(votes / static_cast<double>(ports.size() - 1)) / (votes + 1);
    if (finding.first().kind == DifferenceKind::Guard && !finding.first().left_code.empty())
      finding.score /= votes;
    findings.push_back(std::move(finding));
  }
  std::ranges::stable_sort(findings, std::greater(),
                           [](const Finding& finding) { return finding.against.size(); });

  // Each disagreement was noted at both ends; the end with more against it keeps it.
  std::map<std::tuple<const workspace::File*, std::uint32_t, DifferenceKind>, std::size_t>
      opposed_in;
  std::vector<Finding> kept;
  for (Finding& finding : findings) {
    const DifferenceKind kind = finding.first().kind;
    if (opposed_in.contains({finding.suspect.file.get(), finding.first().left_line, kind}))
      continue;
    std::size_t index = kept.size();
    for (const auto& [twin, difference] : finding.against) {
      index = std::min(index,
                       opposed_in.try_emplace({twin.file.get(), difference.right_line, kind}, index)
                           .first->second);
    }
    if (index < kept.size()) {
      ++kept[index].allies;
    } else {
      kept.push_back(std::move(finding));
    }
  }
  return kept;
}

// Each constant is in one group, that of the first file to have it.
std::vector<clones::TwinGroup> constant_groups(const std::vector<clones::TwinGroup>& functions) {
  std::map<std::filesystem::path, workspace::FilePtr> by_path;
  for (const clones::TwinGroup& group : functions) {
    for (const workspace::FunctionRef& member : group.members)
      by_path[member.file->path] = member.file;
  }
  workspace::Files files;
  for (const auto& [path, file] : by_path) files.push_back(file);
  const clones::PortMap ports(files, functions);
  std::set<std::pair<std::filesystem::path, std::uint32_t>> grouped;
  const auto is_new = [&](const workspace::FunctionRef& each) {
    return grouped.emplace(each.file->path, each.node().span.begin).second;
  };
  std::vector<clones::TwinGroup> groups;
  for (const workspace::FilePtr& file : files) {
    for (const auto& [constant, twins] : ports.definition_twins_in(file)) {
      if (constant.kind() != workspace::DefinitionKind::Constant || !is_new(constant)) continue;
      clones::TwinGroup& group = groups.emplace_back(std::vector{constant}, 1);
      for (const clones::Match& twin : twins) {
        if (clones::name_key(twin.function.name()) == clones::name_key(constant.name()) &&
            is_new(twin.function))
          group.members.push_back(twin.function);
      }
    }
  }
  return groups;
}

void mark_conventions(std::vector<Finding>& findings) {
  constexpr int kLeastRepeats = 3;
  std::map<std::uint64_t, int> repeats;
  for (const Finding& finding : findings) ++repeats[finding.first().topic];
  for (Finding& finding : findings) {
    finding.is_convention =
        finding.first().topic != 0 && repeats[finding.first().topic] >= kLeastRepeats;
  }
}

}  // namespace

std::vector<Finding> audit(const std::vector<clones::CloneGroup>& groups, const Intended& intended,
                           const clones::Pairings& pairings, const Context& context) {
  std::vector<clones::TwinGroup> twins;
  for (const clones::CloneGroup& group : groups) {
    if (group.kind != clones::CloneKind::CrossLanguage) continue;
    twins.push_back({{}, group.score});
    for (const clones::Fragment& member : group.members)
      twins.back().members.push_back({member.file, member.function});
  }
  std::ranges::move(constant_groups(twins), std::back_inserter(twins));
  std::vector<std::vector<Finding>> by_group(twins.size());
  for_each_index(twins.size(), "auditing", context, [&](std::size_t index) {
    by_group[index] = audit_group(twins[index], intended, pairings);
  });
  std::vector<Finding> findings;
  for (std::vector<Finding>& found : by_group)
    std::ranges::move(found, std::back_inserter(findings));
  mark_conventions(findings);
  std::ranges::stable_sort(findings, std::greater(), [](const Finding& finding) {
    return std::tuple(!finding.is_benign(), finding.rank());
  });
  return findings;
}

}  // namespace cognate::drift
