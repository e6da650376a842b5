// Finds the files in some shards that may hold the relatives of a few definitions, and reads them.
#pragma once

#include <vector>

#include "analysis/shards/shard.h"

namespace cognate::shards {

struct StoredFile {
  std::uint32_t shard = 0;
  std::uint32_t number = 0;

  auto operator<=>(const StoredFile&) const = default;
};

struct Candidate {
  StoredFile file;
  std::uint32_t weight = 0;  // of the keys that its likeliest unit shares with one definition
};

// Best first.
std::vector<Candidate> look_up(const std::vector<workspace::FunctionRef>& definitions,
                               const Shards& shards, const Context& context);

workspace::Workspace load(const std::vector<StoredFile>& files, const Shards& shards,
                          const Context& context);

}  // namespace cognate::shards
