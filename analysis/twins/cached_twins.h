// What the cache keeps of a workspace's twins: the groups, which serve while no file has changed,
// and the latest embeddings, which spare most of the encoder's work when some have.
#pragma once

#include <optional>
#include <vector>

#include "analysis/clones/remembered_groups.h"
#include "analysis/twins/features/embeddings.h"
#include "analysis/twins/twins.h"

namespace cognate::clones {

// Without a cache in the context, it finds nothing and stores nothing.
class RememberedTwins {
 public:
  // `files` is not empty, and outlives this.
  RememberedTwins(const workspace::Files& files, std::uint64_t models, const Context& context)
      : groups_(files, models, context) {}

  std::optional<std::vector<TwinGroup>> groups() const;
  Embeddings embeddings() const { return Embeddings::unpacked(groups_.notes()); }
  void store(const std::vector<TwinGroup>& groups, const Embeddings& embeddings) const;

 private:
  RememberedGroups groups_;
};

}  // namespace cognate::clones
