#include "analysis/clones/twins/roster.h"

#include <algorithm>
#include <span>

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

  for (const Profile* profile : all) {
    for (const Term term : profile->terms) ++ranges_[term].end;
  }
  // No query can afford a longer list.
  boost::unordered::erase_if(
      ranges_, [](const auto& entry) { return entry.second.end > kPostingsPerQuery; });
  std::uint32_t total = 0;
  for (auto& [term, range] : ranges_) {
    range.begin = total;
    total += std::exchange(range.end, total);
  }
  postings_.resize(total);
  for (Id id = 0; id < size(); ++id) {
    const std::vector<Term>& terms = all[id]->terms;
    for (std::size_t index = 0; index < terms.size(); ++index) {
      const auto found = ranges_.find(terms[index]);
      if (found != ranges_.end())
        postings_[found->second.end++] = {id, members_[id].weights[index]};
    }
  }
}

std::vector<Roster::Candidate> Roster::candidates(const WeightedProfile& query,
                                                  std::size_t own_side, std::size_t per_side,
                                                  float least_best) const {
  struct List {
    std::span<const Posting> postings;
    float weight;
  };
  std::vector<List> lists;
  const std::vector<Term>& terms = query.profile->terms;
  for (std::size_t index = 0; index < terms.size(); ++index) {
    const auto found = ranges_.find(terms[index]);
    if (found == ranges_.end()) continue;
    lists.push_back({{postings_.data() + found->second.begin, postings_.data() + found->second.end},
                     query.weights[index] * kImportance[channel_index(terms[index])]});
  }
  std::ranges::stable_sort(lists, {}, [](const List& list) { return list.postings.size(); });

  thread_local std::vector<float> scores;
  scores.resize(std::max<std::size_t>(scores.size(), size()));
  std::vector<Id> touched(kPostingsPerQuery + 1);
  std::size_t count = 0;
  std::size_t budget = kPostingsPerQuery;
  for (const List& list : lists) {
    if (list.postings.size() > budget) break;
    budget -= list.postings.size();
    for (const Posting& posting : list.postings) {
      touched[count] = posting.id;
      count += static_cast<std::size_t>(scores[posting.id] == 0);
      scores[posting.id] += list.weight * posting.weight;
    }
  }

  std::vector<float> best_on(side_count());
  for (const Id id : std::span(touched).first(count))
    best_on[sides_[id]] = std::max(best_on[sides_[id]], scores[id]);
  std::vector<Candidate> found;
  for (const Id id : std::span(touched).first(count)) {
    const float score = std::exchange(scores[id], 0);
    if (sides_[id] != own_side &&
        score >= std::max(kLeastScore, kLeastShareOfBest * best_on[sides_[id]]) &&
        best_on[sides_[id]] >= least_best) {
      found.push_back({id, score});
    }
  }
  std::ranges::sort(found, {}, [&](const Candidate& candidate) {
    return std::tuple(sides_[candidate.id], -candidate.score, candidate.id);
  });
  std::vector<std::size_t> taken(side_count());
  std::erase_if(
      found, [&](const Candidate& candidate) { return ++taken[sides_[candidate.id]] > per_side; });
  return found;
}

}  // namespace cognate::clones
