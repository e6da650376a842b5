// Sorts a workspace's files onto sides. Each language is a side; a second port in one language,
// such as `python2/` beside `python3/`, gets its own, or the two would compete for every twin.
// The same goes for each repository among shards.
#pragma once

#include <memory>
#include <vector>

#include "analysis/twins/features/profile.h"
#include "analysis/workspace/cache.h"

namespace cognate::clones {

// Some or all of a file's functions.
struct FileProfile {
  workspace::FilePtr file;
  std::vector<Profile> functions;

  static FileProfile without_trivial(const workspace::FilePtr& file, workspace::Cache* cache);
  static FileProfile whole(const workspace::FilePtr& file);
};
using FileProfiles = std::vector<std::shared_ptr<const FileProfile>>;

// Files keep their order, and no side is empty.
std::vector<Profiles> partition_into_ports(const FileProfiles& files);

// False for files that are parts of one program, as a C++ source and a plain C header are.
bool may_be_ports(const workspace::File& one, const workspace::File& other);

}  // namespace cognate::clones
