// A scan of a folder of shards, in steps that may run on different machines. Each partition of the
// keys is joined; each repository is then searched together with the files that the joins tie it
// to; and the groups are merged. A step leaves its result in the work folder, and is not repeated
// while what it depends on stays the same.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "analysis/clones/listed_group.h"
#include "analysis/shards/shard.h"

namespace cognate::engine {

struct ShardScanRequest {
  std::filesystem::path shards;
  std::filesystem::path work;
  std::vector<clones::CloneKind> kinds;  // empty for all
  workspace::CopySettings copies;
  bool without_tests = false;
  bool across_repositories = false;
  std::string program_version;
};

struct ShardScan {
  std::vector<clones::ListedGroup> groups;
  std::vector<shards::Manifest> repositories;
  std::vector<workspace::Skipped> unchecked;
};

// Their names. Those of one stage may run at once, when the stage before is done.
std::vector<std::vector<std::string>> steps_of(const ShardScanRequest& request,
                                               const Context& context);
// Throws Error for a name that is not among them.
void run_step(const std::string& name, const ShardScanRequest& request, const Context& context);

// Runs the steps that are not done, and merges.
ShardScan scan_shards(const ShardScanRequest& request, const Context& context);

}  // namespace cognate::engine
