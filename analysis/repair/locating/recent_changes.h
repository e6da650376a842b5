// What was changed lately, by git's account: the uncommitted work and the last few commits.
#pragma once

#include <vector>

#include "analysis/context.h"
#include "analysis/repair/patch.h"

namespace cognate::repair {

struct RecentChange {
  Patch undo;        // of one hunk; its lines are those that changed
  double blame = 0;  // log-odds, higher for a later and for a smaller change
};

// Nothing outside a repository, or if git fails.
std::vector<RecentChange> recent_changes(const workspace::Files& files,
                                         const std::filesystem::path& folder,
                                         const Context& context);

}  // namespace cognate::repair
