// Which shards are of the repositories at hand. A clone, a work tree or a fork may go by any name,
// so a shard is known by its commit, or by its address if this clone has yet to fetch that.
#pragma once

#include <string>
#include <vector>

#include "analysis/shards/shard.h"
#include "analysis/workspace/git/git.h"

namespace cognate::shards {

// The path in the address of `origin`, such as "acme/billing". Empty if that is none, or a folder.
std::string origin_path(const workspace::Repository& repository);

// A mark for each. The shard of a submodule's parent counts too, as it holds the submodule's files.
std::vector<bool> are_of(const workspace::Repository& repository, std::span<const Shard> shards);

}  // namespace cognate::shards
