// Keeps the result of a search in the cache, where it serves until one of its files changes.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/clones/group.h"
#include "analysis/context.h"

namespace cognate::clones {

// Without a cache in the context, it finds nothing and stores nothing.
class RememberedGroups {
 public:
  // `files` outlives this. `method` is a hash of all else that the result depends on.
  RememberedGroups(const workspace::Files& files, std::uint64_t method, const Context& context);

  std::optional<std::vector<CloneGroup>> find() const;
  void store(const std::vector<CloneGroup>& groups) const;

 private:
  const workspace::Files& files_;
  workspace::Cache* cache_;
  std::uint64_t key_;
};

}  // namespace cognate::clones
