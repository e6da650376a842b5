#include "analysis/twins/features/embeddings.h"

#include <algorithm>
#include <cmath>

#include "analysis/parallel.h"
#include "analysis/twins/features/encoder_input.h"
#include "analysis/workspace/packing.h"

namespace cognate::clones {
namespace {

// Small enough that a batch stays in the processor's cache.
constexpr std::size_t kNodesPerBatch = 1024;
constexpr float kScale = 200;

}  // namespace

void Embeddings::add(const Profiles& profiles, const models::TreeEncoder& encoder,
                     const Context& context, const Embeddings* known) {
  if (known != nullptr) keep(profiles, *known);
  std::vector<Profiles> batches;
  std::size_t nodes = kNodesPerBatch;
  for (const Profile* profile : profiles) {
    if (!vectors_.try_emplace(profile->content_key).second) continue;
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

void Embeddings::keep(const Profiles& profiles, const Embeddings& known) {
  for (const Profile* profile : profiles) {
    if (const auto found = known.vectors_.find(profile->content_key); found != known.vectors_.end())
      vectors_.insert(*found);
  }
}

std::string Embeddings::packed() const {
  std::vector<std::uint64_t> keys;
  std::vector<Vector> values;
  for (const auto& [key, vector] : vectors_) {
    keys.push_back(key);
    values.push_back(vector);
  }
  return workspace::pack(keys, values);
}

Embeddings Embeddings::unpacked(std::string_view bytes) {
  std::vector<std::uint64_t> keys;
  std::vector<Vector> values;
  workspace::unpack(bytes, keys, values);
  Embeddings embeddings;
  embeddings.vectors_.reserve(keys.size());
  for (std::size_t at = 0; at < keys.size(); ++at) embeddings.vectors_[keys[at]] = values[at];
  return embeddings;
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
