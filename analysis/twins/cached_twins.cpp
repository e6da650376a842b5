#include "analysis/twins/cached_twins.h"

#include <algorithm>

namespace cognate::clones {

std::optional<std::vector<TwinGroup>> RememberedTwins::groups() const {
  const auto stored = groups_.find();
  if (!stored) return std::nullopt;
  std::vector<TwinGroup> groups;
  for (const CloneGroup& group : *stored) {
    TwinGroup& twins = groups.emplace_back(TwinGroup{.score = group.score});
    for (const Fragment& member : group.members)
      twins.members.push_back({member.file, member.function});
  }
  return groups;
}

void RememberedTwins::store(const std::vector<TwinGroup>& groups, const MatchMemo& memo) const {
  std::vector<CloneGroup> stored;
  for (const TwinGroup& twins : groups) {
    CloneGroup& group = stored.emplace_back(CloneKind::CrossLanguage, twins.score);
    std::ranges::transform(twins.members, std::back_inserter(group.members), Fragment::of);
  }
  groups_.store(stored, memo.packed());
}

}  // namespace cognate::clones
