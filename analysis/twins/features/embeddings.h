// The tree encoder's vectors, kept by content, so that a function is embedded once however often
// it is copied, moved or matched again.
#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>

#include "analysis/context.h"
#include "analysis/twins/features/profile.h"
#include "models/files/tree_encoder.h"

namespace cognate::clones {

class Embeddings {
 public:
  static constexpr std::size_t kWidth = 64;
  // Coarse, so that a vector does not depend on the batch in which it was computed.
  using Vector = std::array<std::int8_t, kWidth>;

  // Embeds the functions that neither this nor `known` has a vector for.
  void add(const Profiles& profiles, const models::TreeEncoder& encoder, const Context& context,
           const Embeddings* known = nullptr);

  // Takes over the vectors of functions that `known` has one for.
  void keep(const Profiles& profiles, const Embeddings& known);

  // Of two functions that were added.
  float cosine(const Profile& left, const Profile& right) const;

  // As a cache entry, and back.
  std::string packed() const;
  static Embeddings unpacked(std::string_view bytes);

 private:
  boost::unordered_flat_map<std::uint64_t, Vector> vectors_;
};

}  // namespace cognate::clones
