#include "analysis/shards/join.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <set>
#include <tuple>

namespace cognate::shards {
namespace {

constexpr std::size_t kPostingsPerPartition = 2'000'000;
// Many holders of a key form a chain, along which their groups are merged.
constexpr std::ptrdiff_t kLinksPerKey = 12;

struct Holder {
  std::uint32_t key;
  std::uint32_t shard;
  std::uint32_t place;

  auto operator<=>(const Holder&) const = default;
};

struct Link {
  std::uint32_t place;
  std::uint32_t other_place;
  std::uint32_t other_shard : 24;
  std::uint32_t weight : 8;

  auto ends() const { return std::tuple(place, std::uint32_t{other_shard}, other_place); }
};

void link_holders(std::span<const Holder> holders, std::vector<std::vector<Link>>& links) {
  const std::uint8_t weight = weight_of(holders.front().key, holders.size());
  if (weight == 0 || is_name(holders.front().key)) return;
  auto later = holders.begin();
  for (const Holder& own : holders) {
    while (later != holders.end() && later->shard == own.shard) ++later;
    for (const Holder& other : std::span(later, std::min(kLinksPerKey, holders.end() - later)))
      links[own.shard].push_back({own.place, other.place, other.shard, weight});
  }
}

}  // namespace

std::size_t partitions_for(const Shards& shards) {
  std::size_t postings = 0;
  for (const Shard& shard : shards) postings += shard.manifest().postings;
  return (postings / kPostingsPerPartition) + 1;
}

std::vector<std::string> join_partition(std::size_t partition, const Shards& shards,
                                        const Context& context) {
  const std::uint64_t count = partitions_for(shards);
  const auto start = [&](std::uint64_t number) { return (number << 32U) / count; };
  const Shard::KeyRange range(start(partition), start(partition + 1) - 1);
  std::vector<Holder> holders;
  for (std::uint32_t shard = 0; shard < shards.size(); ++shard) {
    for (const auto [key, place] : shards[shard].postings_in({&range, 1}, context))
      holders.push_back({key, shard, place});
  }
  boost::sort::pdqsort(holders.begin(), holders.end());

  std::vector<std::vector<Link>> links(shards.size());
  for (auto first = holders.begin(), last = first; first != holders.end(); first = last) {
    while (last != holders.end() && last->key == first->key) ++last;
    if (first->shard != last[-1].shard) link_holders({first, last}, links);
  }
  std::vector<std::string> blocks;
  blocks.reserve(links.size());
  for (std::vector<Link>& own : links) {
    blocks.push_back(block_of(own.data(), own.size()));
    own = std::vector<Link>();
  }
  return blocks;
}

std::vector<StoredFile> linked_files(std::vector<std::string> blocks) {
  std::vector<Link> links;
  for (std::string& block : blocks) append_values(std::exchange(block, {}), links);
  boost::sort::pdqsort(links.begin(), links.end(), [](const Link& one, const Link& other) {
    return one.ends() < other.ends();
  });
  std::set<StoredFile> files;
  for (auto first = links.begin(), last = first; first != links.end(); first = last) {
    std::uint32_t weight = 0;
    for (; last != links.end() && last->ends() == first->ends(); ++last) weight += last->weight;
    if (weight >= kLeastSharedWeight)
      files.insert({first->other_shard, Posting::file_at(first->other_place)});
  }
  return {files.begin(), files.end()};
}

}  // namespace cognate::shards
