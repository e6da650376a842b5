// Writing a repository's shard, and asking a folder of shards about code that is at hand. The
// shards of the asking project and of its ports are passed over, as they hold its own past.
#pragma once

#include <optional>
#include <string>

#include "analysis/shards/shard.h"
#include "engine/drift.h"
#include "engine/twins.h"

namespace cognate::engine {

struct ShardRequest {
  std::filesystem::path repository;  // any path in its work tree
  std::string revision = "HEAD";
  std::optional<std::string> name;
  std::filesystem::path folder;  // of shards
};

struct WrittenShard {
  shards::Shard shard;
  bool was_current = false;  // and so was left as it was
};

WrittenShard index_repository(const ShardRequest& request, const ProjectFinder& projects,
                              const Context& context);

SimilarFunctions similar_in_shards(const workspace::FunctionRef& function,
                                   const std::filesystem::path& folder, std::size_t top,
                                   const Context& context);

// As `drift_since`, with the relatives in the shards too.
DriftReport drift_in_shards(const workspace::Range& range, const std::vector<Target>& targets,
                            const Project& project, const std::filesystem::path& folder,
                            const Context& context);

}  // namespace cognate::engine
