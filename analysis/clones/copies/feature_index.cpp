#include "analysis/clones/copies/feature_index.h"

#include <algorithm>
#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>
#include <numeric>
#include <utility>

namespace cognate::clones {
namespace {

constexpr std::size_t kPostingsPerFeature = 48;
constexpr std::size_t kPostingsPerQuery = 400;

}  // namespace

FeatureIndex::FeatureIndex(std::vector<Posting> postings) : postings_(std::move(postings)) {
  const auto key = [](Posting posting) {
    return (std::uint64_t{posting.hash} << 32U) | posting.item;
  };
  std::ranges::sort(postings_, {}, key);
  postings_.erase(std::ranges::unique(postings_, {}, key).begin(), postings_.end());
  postings_.shrink_to_fit();

  const unsigned bits = std::bit_width((postings_.size() / 8) + 1);
  shift_ = 32 - bits;
  starts_.resize((std::size_t{1} << bits) + 1);
  for (const Posting posting : postings_) ++starts_[(posting.hash >> shift_) + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

std::span<const FeatureIndex::Posting> FeatureIndex::postings_of(std::uint32_t hash) const {
  const auto first = postings_.begin();
  return std::ranges::equal_range(first + starts_[hash >> shift_],
                                  first + starts_[(hash >> shift_) + 1], hash, {}, &Posting::hash);
}

std::vector<FeatureIndex::Hit> FeatureIndex::search(std::span<const Feature> features,
                                                    std::size_t top) const {
  std::vector<std::pair<std::span<const Posting>, std::uint32_t>> lists;
  lists.reserve(features.size());
  for (const Feature feature : features)
    lists.emplace_back(postings_of(feature.hash), feature.weight);
  std::ranges::stable_sort(lists, {}, [](const auto& list) { return list.first.size(); });

  boost::unordered_flat_map<std::uint32_t, float> scores;
  std::size_t read = 0;
  for (const auto& [postings, weight] : lists) {
    if (read > kPostingsPerQuery + (2 * features.size())) break;
    const float worth =
        static_cast<float>(weight) / std::log2(static_cast<float>(postings.size()) + 2);
    for (const Posting posting : postings.first(std::min(postings.size(), kPostingsPerFeature))) {
      scores[posting.item] += worth;
      ++read;
    }
  }
  std::vector<Hit> hits;
  hits.reserve(scores.size());
  for (const auto& [item, score] : scores) hits.push_back({item, score});
  top = std::min(top, hits.size());
  std::ranges::partial_sort(hits, hits.begin() + static_cast<std::ptrdiff_t>(top), {},
                            [](Hit hit) { return std::pair(-hit.score, hit.item); });
  hits.resize(top);
  return hits;
}

}  // namespace cognate::clones
