// The profiles of a file's functions, through the cache.
#pragma once

#include <vector>

#include "analysis/twins/features/profile.h"
#include "analysis/workspace/cache.h"

namespace cognate::clones {

// Without the trivial functions. `cache` may be null.
std::vector<Profile> cached_profiles(const workspace::FilePtr& file, workspace::Cache* cache);

}  // namespace cognate::clones
