#include "analysis/clones/twins/remembered.h"

#include <algorithm>

#include "analysis/hash.h"
#include "analysis/workspace/cache.h"

namespace cognate::clones {

RememberedTwins::RememberedTwins(const workspace::Files& files, std::uint64_t models,
                                 const Context& context)
    : groups_(files, models, context), cache_(context.cache) {
  const std::string& first = files.front()->path.native();
  const auto shared_end = std::ranges::mismatch(first, files.back()->path.native()).in1;
  folder_key_ = hash_combine(hash_combine(models, static_cast<std::uint64_t>(context.device)),
                             hash_text({first.begin(), shared_end}));
}

std::optional<std::vector<TwinGroup>> RememberedTwins::groups() const {
  const auto stored = groups_.find();
  if (!stored) return std::nullopt;
  std::vector<TwinGroup> groups;
  for (const CloneGroup& group : *stored) {
    TwinGroup& twins = groups.emplace_back(TwinGroup{.score = group.score});
    for (const Fragment& member : group.members)
      twins.members.push_back({member.file, member.function});
  }
  return groups;
}

Embeddings RememberedTwins::embeddings() const {
  const auto stored = cache_ != nullptr ? cache_->get("embeddings", folder_key_) : std::nullopt;
  return stored ? Embeddings::unpacked(*stored) : Embeddings();
}

void RememberedTwins::store(const std::vector<TwinGroup>& groups,
                            const Embeddings& embeddings) const {
  if (cache_ == nullptr) return;
  std::vector<CloneGroup> stored;
  for (const TwinGroup& twins : groups) {
    CloneGroup& group = stored.emplace_back(CloneKind::CrossLanguage, twins.score);
    std::ranges::transform(twins.members, std::back_inserter(group.members), Fragment::of);
  }
  groups_.store(stored);
  cache_->put("embeddings", folder_key_, embeddings.packed());
}

}  // namespace cognate::clones
