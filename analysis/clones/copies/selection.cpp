#include "analysis/clones/copies/selection.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <tuple>

#include "analysis/clones/copies/digest.h"
#include "analysis/clones/copies/expression_copies.h"
#include "analysis/clones/copies/function_copies.h"
#include "analysis/clones/copies/run_copies.h"

namespace cognate::clones {
namespace {

using syntax::kNone;

// Which reported groups each statement is part of.
class Coverage {
 public:
  void add(const Passage& passage, std::uint32_t group) {
    std::vector<std::uint32_t>& latest = latest_[passage.outline];
    latest.resize(passage.outline->statements().size(), kNone);
    for (std::uint32_t at = passage.begin; at < passage.end; ++at) {
      claims_.push_back({group, latest[at]});
      latest[at] = static_cast<std::uint32_t>(claims_.size() - 1);
    }
  }

  // Of members that a reported group already ties together, keeps only the first.
  std::vector<Passage> without_known(const std::vector<Passage>& members) const {
    std::vector<Passage> kept;
    boost::unordered_flat_set<std::uint32_t> represented;
    for (const Passage& member : members) {
      const std::vector<std::uint32_t> groups = groups_covering(member);
      if (std::ranges::none_of(groups, [&](auto group) { return represented.contains(group); })) {
        kept.push_back(member);
      }
      represented.insert(groups.begin(), groups.end());
    }
    return kept;
  }

 private:
  struct Claim {
    std::uint32_t group;
    std::uint32_t earlier;  // claim on the same statement
  };

  // Those that hold at least half of it.
  std::vector<std::uint32_t> groups_covering(const Passage& passage) const {
    std::vector<std::uint32_t> groups;
    const auto latest = latest_.find(passage.outline);
    if (latest == latest_.end()) return groups;
    boost::unordered_flat_map<std::uint32_t, std::uint32_t> held;
    for (std::uint32_t at = passage.begin; at < passage.end; ++at) {
      for (auto claim = latest->second[at]; claim != kNone; claim = claims_[claim].earlier) {
        const std::uint32_t group = claims_[claim].group;
        if (++held[group] == (passage.size() + 1) / 2) groups.push_back(group);
      }
    }
    return groups;
  }

  boost::unordered_flat_map<const Outline*, std::vector<std::uint32_t>> latest_;
  std::vector<Claim> claims_;
};

// Indices into `repeats`, by the weight of the longest member. Of equals, more members come first.
std::vector<std::size_t> longest_first(const std::vector<Repeat>& repeats) {
  std::vector<std::tuple<std::int64_t, std::int64_t, std::size_t>> keys;
  for (std::size_t at = 0; at < repeats.size(); ++at) {
    const std::vector<Passage>& members = repeats[at].members;
    std::int64_t weight = 0;
    for (const Passage& member : members) weight = std::max<std::int64_t>(weight, member.weight());
    keys.emplace_back(-weight, -std::ssize(members), at);
  }
  std::ranges::sort(keys);
  std::vector<std::size_t> order;
  order.reserve(keys.size());
  for (const auto& key : keys) order.push_back(std::get<2>(key));
  return order;
}

CloneGroup group_of(const std::vector<Passage>& members, double similarity) {
  CloneGroup group{.kind = kind_of(members)};
  group.score = score_of(group.kind, similarity);
  for (const Passage& member : members) group.members.push_back(member.fragment());
  std::ranges::sort(group.members, {}, [](const Fragment& member) {
    return std::tie(member.file->path, member.begin);
  });
  return group;
}

}  // namespace

CloneKind kind_of(const std::vector<Passage>& members) {
  const Digest first = digest_of(members.front());
  CloneKind kind = CloneKind::Exact;
  for (std::size_t at = 1; at < members.size(); ++at) {
    const Digest other = digest_of(members[at]);
    if (other.renamed != first.renamed) return CloneKind::NearMiss;
    if (other.exact != first.exact) kind = CloneKind::Renamed;
  }
  return kind;
}

double score_of(CloneKind kind, double similarity) {
  return kind == CloneKind::NearMiss ? std::min(similarity, 0.99) : 1;
}

std::vector<CloneGroup> select_groups(const Search& search) {
  Coverage coverage;
  std::vector<CloneGroup> groups;
  const auto report = [&](const Repeat& repeat) {
    const std::vector<Passage> members = coverage.without_known(repeat.members);
    if (members.size() < 2 || !search.wants(members.front())) return;
    for (const Passage& member : repeat.members) coverage.add(member, groups.size());
    // A list of functions is expected to be complete.
    groups.push_back(
        group_of(members.front().is_function() ? repeat.members : members, repeat.similarity));
  };

  // Functions go first, as a run never reaches beyond its function.
  const std::vector<Repeat> functions = repeated_functions(search);
  for (const std::size_t at : longest_first(functions)) report(functions[at]);
  const std::vector<Repeat> runs = likely_runs(search);
  for (const std::size_t at : longest_first(runs)) {
    if (coverage.without_known(runs[at].members).size() < 2) continue;
    std::ranges::for_each(confirm_runs(runs[at], search.settings), report);
  }
  const std::vector<Repeat> expressions = repeated_expressions(search);
  for (const std::size_t at : longest_first(expressions)) report(expressions[at]);
  sort_by_waste(groups);
  return groups;
}

}  // namespace cognate::clones
