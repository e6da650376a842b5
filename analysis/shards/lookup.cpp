#include "analysis/shards/lookup.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <map>

#include "analysis/parallel.h"

namespace cognate::shards {
namespace {

// Sorted. No two files' units have one number.
std::vector<Key> keys_of(const std::vector<workspace::FunctionRef>& definitions,
                         const Context& context) {
  std::map<workspace::FilePtr, std::vector<workspace::FunctionRef>> by_file;
  for (const workspace::FunctionRef& definition : definitions)
    by_file[definition.file].push_back(definition);
  std::vector<Key> keys;
  std::uint32_t first_unit = 0;
  for (const auto& [file, own] : by_file) {
    for (const auto [hash, unit] : sought_keys(own, context))
      keys.push_back({hash, first_unit + unit});
    first_unit += file->tree.functions.size() + 1;
  }
  std::ranges::sort(keys);
  return keys;
}

}  // namespace

std::vector<Candidate> look_up(const std::vector<workspace::FunctionRef>& definitions,
                               const Shards& shards, const Context& context) {
  const std::vector<Key> keys = keys_of(definitions, context);
  std::vector<Shard::KeyRange> ranges;
  for (const Key key : keys) {
    if (ranges.empty() || ranges.back().first != key.hash) ranges.emplace_back(key.hash, key.hash);
  }
  std::vector<std::vector<Posting>> postings(shards.size());
  for_each_index(shards.size(), "Searching shards", context, [&](std::size_t shard) {
    postings[shard] = shards[shard].postings_in(ranges, context);
  });
  boost::unordered_flat_map<std::uint32_t, std::size_t> holders;
  for (const std::vector<Posting>& own : postings) {
    for (const Posting posting : own) ++holders[posting.key];
  }

  std::vector<Candidate> candidates;
  for (std::uint32_t shard = 0; shard < shards.size(); ++shard) {
    boost::unordered_flat_map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> shared;
    std::map<std::uint32_t, std::uint32_t> best_by_file;
    for (const auto [hash, place] : postings[shard]) {
      const std::uint8_t weight = weight_of(hash, holders.at(hash));
      if (weight == 0) continue;
      std::uint32_t& best = best_by_file[Posting::file_at(place)];
      for (const Key key : std::ranges::equal_range(keys, hash, {}, &Key::hash))
        best = std::max(best, shared[{key.unit, place}] += weight);
    }
    for (const auto [file, weight] : best_by_file) candidates.push_back({{shard, file}, weight});
  }
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::weight);
  return candidates;
}

workspace::Workspace load(const std::vector<StoredFile>& files, const Shards& shards,
                          const Context& context) {
  std::vector<workspace::Loaded> loaded(files.size());
  for_each_index(files.size(), "Reading", context, [&](std::size_t index) {
    loaded[index] = shards.at(files[index].shard).text_of(files[index].number).parsed(context);
  });
  workspace::Workspace workspace;
  for (workspace::Loaded& each : loaded) workspace.add(std::move(each));
  std::ranges::sort(workspace.files, {}, &workspace::File::path);
  return workspace;
}

}  // namespace cognate::shards
