#include "analysis/clones/twins/roster.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>

#include "analysis/parallel.h"

namespace cognate::clones {
namespace {

// How much each channel counts when candidates are proposed.
constexpr std::array<float, kChannelCount> kImportance{1.0F, 0.7F, 0.5F, 0.3F, 0.7F,
                                                       0.7F, 0.4F, 0.7F, 0.4F, 0.2F};
constexpr std::size_t kPostingsPerQuery = 3000;
constexpr float kLeastScore = 0.08F;
constexpr float kLeastShareOfBest = 0.3F;

}  // namespace

Roster::Roster(const std::vector<Profiles>& sides, const Rarity& rarity, const Context& context) {
  Profiles all;
  for (const Profiles& side : sides) {
    all.insert(all.end(), side.begin(), side.end());
    sides_.resize(all.size(), static_cast<std::uint8_t>(side_count()));
    side_starts_.push_back(static_cast<Id>(all.size()));
  }
  members_.resize(all.size());
  for_each_index(all.size(), "indexing", context,
                 [&](std::size_t id) { members_[id] = rarity.weigh(*all[id]); });
  for_each_index(kChannelCount, "indexing", context,
                 [&](std::size_t channel) { index_channel(channel); });
}

void Roster::index_channel(std::size_t channel) {
  auto& [ranges, postings] = channels_[channel];
  for (const WeightedProfile& member : members_) {
    for (auto [at, end] = member.profile->terms_of(channel); at < end; ++at)
      ++ranges[member.profile->terms[at]].end;
  }
  // No query can afford a longer list.
  boost::unordered::erase_if(
      ranges, [](const auto& entry) { return entry.second.end > kPostingsPerQuery; });
  std::uint32_t total = 0;
  for (auto& [term, range] : ranges) {
    range.begin = total;
    total += std::exchange(range.end, total);
  }
  postings.resize(total);
  for (Id id = 0; id < size(); ++id) {
    for (auto [at, end] = profile(id).terms_of(channel); at < end; ++at) {
      const auto found = ranges.find(profile(id).terms[at]);
      if (found != ranges.end()) postings[found->second.end++] = {id, members_[id].weights[at]};
    }
  }
}

// The shortest lists of the query's terms that fit the budget, without one side's functions.
std::vector<Roster::List> Roster::lists_for(const WeightedProfile& query,
                                            std::size_t own_side) const {
  const std::vector<Term>& terms = query.profile->terms;
  std::vector<const Posting*> begins(terms.size());
  std::vector<std::uint64_t> order;  // a list's length, then its term's index
  order.reserve(terms.size());
  for (std::size_t index = 0; index < terms.size(); ++index) {
    const auto& [ranges, postings] = channels_[channel_index(terms[index])];
    const auto found = ranges.find(terms[index]);
    if (found == ranges.end()) continue;
    begins[index] = &postings[found->second.begin];
    // Most lists are short, and each lies somewhere else in memory.
    __builtin_prefetch(begins[index]);
    order.push_back((std::uint64_t{found->second.end - found->second.begin} << 32U) | index);
  }
  boost::sort::pdqsort_branchless(order.begin(), order.end());

  const Id own_begin = side_start(std::min(own_side, side_count()));
  const Id own_end = own_side < side_count() ? side_start(own_side + 1) : size();
  std::vector<List> lists;
  lists.reserve(2 * order.size());
  std::size_t budget = kPostingsPerQuery;
  for (const std::uint64_t entry : order) {
    const auto index = static_cast<std::uint32_t>(entry);
    const std::span all(begins[index], entry >> 32U);
    if (all.size() > budget) break;
    budget -= all.size();
    const float weight = query.weights[index] * kImportance[channel_index(terms[index])];
    if (all.front().id < own_begin) {
      lists.push_back(
          {{all.begin(), std::ranges::lower_bound(all, own_begin, {}, &Posting::id)}, weight});
    }
    if (all.back().id >= own_end) {
      lists.push_back(
          {{std::ranges::lower_bound(all, own_end, {}, &Posting::id), all.end()}, weight});
    }
  }
  return lists;
}

std::vector<Roster::Candidate> Roster::candidates(const WeightedProfile& query,
                                                  std::size_t own_side, std::size_t per_side,
                                                  float least_best) const {
  thread_local std::vector<float> zeros;
  zeros.resize(std::max<std::size_t>(zeros.size(), size()));
  const std::span scores(zeros);
  const std::vector<List> lists = lists_for(query, own_side);
  for (const auto [postings, weight] : lists) {
    for (const Posting posting : postings) scores[posting.id] += weight * posting.weight;
  }

  const float least = std::max(kLeastScore, kLeastShareOfBest * least_best);
  std::vector<Candidate> found;
  std::vector<float> best_on(side_count());
  for (const List& list : lists) {
    for (const Posting posting : list.postings) {
      const float score = std::exchange(scores[posting.id], 0);
      if (score < least) continue;
      found.push_back({posting.id, score});
      best_on[sides_[posting.id]] = std::max(best_on[sides_[posting.id]], score);
    }
  }
  std::erase_if(found, [&](const Candidate& candidate) {
    const float best = best_on[sides_[candidate.id]];
    return best < least_best || candidate.score < kLeastShareOfBest * best;
  });
  std::ranges::sort(found, {}, [&](const Candidate& candidate) {
    return std::tuple(sides_[candidate.id], -candidate.score, candidate.id);
  });
  std::vector<std::size_t> taken(side_count());
  std::erase_if(
      found, [&](const Candidate& candidate) { return ++taken[sides_[candidate.id]] > per_side; });
  return found;
}

}  // namespace cognate::clones
