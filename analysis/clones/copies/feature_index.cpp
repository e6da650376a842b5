#include "analysis/clones/copies/feature_index.h"

#include <algorithm>
#include <bit>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <numeric>
#include <utility>

#include "analysis/parallel.h"

namespace cognate::clones {
namespace {

constexpr std::size_t kPostingsPerFeature = 48;
constexpr std::size_t kPostingsPerQuery = 400;

}  // namespace

FeatureIndex::FeatureIndex(const std::vector<std::vector<Feature>>& items) : items_(items.size()) {
  postings_.reserve(std::transform_reduce(items.begin(), items.end(), std::size_t{0}, std::plus(),
                                          std::ranges::size));
  for (std::uint32_t item = 0; item < items.size(); ++item) {
    for (const Feature feature : items[item]) postings_.push_back({feature.hash, item});
  }
  const auto key = [](Posting posting) {
    return (std::uint64_t{posting.hash} << 32U) | posting.item;
  };
  boost::sort::pdqsort_branchless(
      postings_.begin(), postings_.end(),
      [&](Posting one, Posting other) { return key(one) < key(other); });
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
  std::vector<std::span<const Posting>> lists;
  std::vector<std::uint64_t> order;  // a list's length, then its index
  lists.reserve(features.size());
  order.reserve(features.size());
  for (const Feature feature : features) {
    lists.push_back(postings_of(feature.hash));
    order.push_back((std::uint64_t{lists.back().size()} << 32U) | order.size());
  }
  boost::sort::pdqsort_branchless(order.begin(), order.end());

  const std::span scores = scratch_zeros(items_);
  const std::size_t budget = kPostingsPerQuery + (2 * features.size());
  std::vector<std::span<const Posting>> read;
  read.reserve(lists.size());
  std::size_t count = 0;
  for (const std::uint64_t entry : order) {
    if (count > budget) break;
    const auto index = static_cast<std::uint32_t>(entry);
    const std::size_t length = lists[index].size();
    const float worth =
        static_cast<float>(features[index].weight) / std::log2(static_cast<float>(length) + 2);
    read.push_back(lists[index].first(std::min(length, kPostingsPerFeature)));
    count += read.back().size();
    for (const Posting posting : read.back()) scores[posting.item] += worth;
  }

  const auto is_better = [](Hit one, Hit other) {
    return one.score > other.score || (one.score == other.score && one.item < other.item);
  };
  std::vector<Hit> best;
  best.reserve(top + 1);
  for (const std::span<const Posting> postings : read) {
    for (const Posting posting : postings) {
      const Hit hit{posting.item, std::exchange(scores[posting.item], 0)};
      if (hit.score == 0 || (best.size() == top && !is_better(hit, best.back()))) continue;
      best.insert(std::ranges::lower_bound(best, hit, is_better), hit);
      if (best.size() > top) best.pop_back();
    }
  }
  return best;
}

}  // namespace cognate::clones
