// What the cache keeps of a workspace's twins: the groups, which serve while no file has changed,
// and the latest memo, which spares most of the matching when some have.
#pragma once

#include <optional>
#include <vector>

#include "analysis/clones/remembered_groups.h"
#include "analysis/twins/matching/match_memo.h"
#include "analysis/twins/twins.h"

namespace cognate::clones {

// Without a cache in the context, it finds nothing and stores nothing.
class RememberedTwins {
 public:
  // `files` is not empty, and outlives this.
  RememberedTwins(const workspace::Files& files, std::uint64_t models, const Context& context)
      : groups_(files, models, context) {}

  std::optional<std::vector<TwinGroup>> groups() const;
  MatchMemo memo() const { return MatchMemo::unpacked(groups_.notes()); }
  void store(const std::vector<TwinGroup>& groups, const MatchMemo& memo) const;

 private:
  RememberedGroups groups_;
};

}  // namespace cognate::clones
