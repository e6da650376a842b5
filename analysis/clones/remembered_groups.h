// Keeps the result of a search in the cache, where it serves until one of its files changes, and
// the search's notes, which spare the next search of that folder some work when one has.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/clones/group.h"
#include "analysis/context.h"

namespace cognate::clones {

// Without a cache in the context, it finds nothing and stores nothing.
class RememberedGroups {
 public:
  // `files` is not empty, and outlives this. `method` is a hash of all else that the result depends
  // on.
  RememberedGroups(const workspace::Files& files, std::uint64_t method, const Context& context);

  std::optional<std::vector<CloneGroup>> find() const;
  // Empty if there are none.
  std::string notes() const;
  void store(const std::vector<CloneGroup>& groups, std::string notes) const;

 private:
  const workspace::Files& files_;
  workspace::Cache* cache_;
  std::uint64_t key_;
  std::uint64_t folder_key_ = 0;
};

}  // namespace cognate::clones
