// Finds the files that shards should be compared on, without trying any pair of shards. The keys
// are cut into partitions; each partition links the units that share a key, and each shard then
// sums its links from all partitions. A unit gets few links for a key, so the work grows as the
// code does.
#pragma once

#include <string>
#include <vector>

#include "analysis/shards/lookup.h"

namespace cognate::shards {

// So that each fits in little memory.
std::size_t partitions_for(const Shards& shards);

// For each shard, a block of its links to later shards.
std::vector<std::string> join_partition(std::size_t partition, const Shards& shards,
                                        const Context& context);

// The files of later shards that may hold relatives of one shard's code, given all its blocks.
// Sorted.
std::vector<StoredFile> linked_files(std::vector<std::string> blocks);

}  // namespace cognate::shards
