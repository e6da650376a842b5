// An inverted index from hashes to the items that have them. A query reads its rarest features
// first and stops at a budget, so its cost does not grow with the number of copies.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace cognate::clones {

struct Feature {
  std::uint32_t hash = 0;
  std::uint32_t weight = 1;
};

class FeatureIndex {
 public:
  struct Hit {
    std::uint32_t item = 0;
    float score = 0;  // the weight shared, with rare features counting for more
  };

  // The features of each item, in any order and with repeats.
  explicit FeatureIndex(const std::vector<std::vector<Feature>>& items = {});

  // Best first; of equals, the earlier item. `top` is at least 1.
  std::vector<Hit> search(std::span<const Feature> features, std::size_t top) const;

 private:
  struct Posting {
    std::uint32_t hash = 0;
    std::uint32_t item = 0;
  };

  std::span<const Posting> postings_of(std::uint32_t hash) const;

  std::vector<Posting> postings_;      // sorted
  std::vector<std::uint32_t> starts_;  // by the hash's top bits
  unsigned shift_ = 0;
  std::size_t items_ = 0;
};

}  // namespace cognate::clones
