#include "analysis/clones/twins/embeddings.h"

#include <algorithm>
#include <cmath>

#include "analysis/clones/twins/encoder_input.h"
#include "analysis/parallel.h"

namespace cognate::clones {
namespace {

// Small enough that a batch stays in the processor's cache.
constexpr std::size_t kNodesPerBatch = 1024;
constexpr float kScale = 200;

}  // namespace

void Embeddings::add(const Profiles& profiles, const models::TreeEncoder& encoder,
                     const Context& context, const Embeddings* known) {
  std::vector<Profiles> batches;
  std::size_t nodes = kNodesPerBatch;
  for (const Profile* profile : profiles) {
    const auto [entry, is_new] = vectors_.try_emplace(profile->content_key);
    if (!is_new) continue;
    if (known != nullptr && known->vectors_.contains(entry->first)) {
      entry->second = known->vectors_.at(entry->first);
      continue;
    }
    if (nodes >= kNodesPerBatch) {
      batches.emplace_back();
      nodes = 0;
    }
    batches.back().push_back(profile);
    nodes += profile->size;
  }

  for_each_index(batches.size(), "encoding", context, [&](std::size_t batch) {
    models::Forest forest;
    for (const Profile* profile : batches[batch]) {
      append_encoder_input(profile->function.tree(), profile->function.function().node, forest);
    }
    const std::vector<float> rows = encoder.embed(forest, {});
    auto value = rows.begin();
    for (const Profile* profile : batches[batch]) {
      for (std::int8_t& part : vectors_.at(profile->content_key)) {
        part =
            static_cast<std::int8_t>(std::lround(std::clamp(*value++ * kScale, -127.0F, 127.0F)));
      }
    }
  });
}

float Embeddings::cosine(const Profile& left, const Profile& right) const {
  const Vector& left_vector = vectors_.at(left.content_key);
  const Vector& right_vector = vectors_.at(right.content_key);
  int product = 0;
  for (std::size_t index = 0; index < kWidth; ++index)
    product += left_vector[index] * right_vector[index];
  return static_cast<float>(product) / (kScale * kScale);
}

}  // namespace cognate::clones
