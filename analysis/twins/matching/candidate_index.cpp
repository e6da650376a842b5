#include "analysis/twins/matching/candidate_index.h"

#include <tbb/parallel_for.h>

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

Profiles joined(const std::vector<Profiles>& sides) {
  Profiles all;
  for (const Profiles& side : sides) all.insert(all.end(), side.begin(), side.end());
  return all;
}

}  // namespace

CandidateIndex::CandidateIndex(const std::vector<Profiles>& sides,
                               const TermFrequencies& everywhere, const CandidateIndex* whole,
                               const Context& context)
    : everywhere_(&everywhere), whole_(whole), vocabulary_(joined(sides)) {
  for (const Profiles& side : sides) {
    for (const Profile* profile : side) members_.push_back({profile});
    sides_.resize(size(), static_cast<std::uint16_t>(side_count()));
    side_starts_.push_back(size());
  }
  std::vector<float> idfs(vocabulary_.size());
  tbb::parallel_for(std::size_t{0}, idfs.size(), [&](std::size_t number) {
    idfs[number] = idf_of(vocabulary_.term(number), number);
  });
  for_each_index(size(), "indexing", context, [&](std::size_t id) {
    const auto numbers = vocabulary_.numbers_in(id);
    std::vector<float> own(numbers.size());
    std::ranges::transform(numbers, own.begin(), [&](auto number) { return idfs[number]; });
    members_[id] = weigh(profile(id), std::move(own));
  });
  index_terms();
  context.advance("indexing", size(), size());
}

float CandidateIndex::idf_of(Term term, TermTable::Number number) const {
  if (whole_ != nullptr) return whole_->idf_of(term, whole_->vocabulary_.number_of(term));
  return everywhere_->idf(
      term, number == TermTable::kUnknown ? 1 : vocabulary_.functions_with(number), size());
}

void CandidateIndex::index_terms() {
  // No query can afford a longer list.
  constexpr std::uint32_t kTooMany = UINT32_MAX;
  ranges_.resize(vocabulary_.size());
  std::uint32_t total = 0;
  for (TermTable::Number number = 0; number < ranges_.size(); ++number) {
    const std::uint32_t count = vocabulary_.functions_with(number);
    ranges_[number].begin =
        count > kPostingsPerQuery ? kTooMany : std::exchange(total, total + count);
  }
  postings_.resize(total);
  for (Id id = 0; id < size(); ++id) {
    const auto numbers = vocabulary_.numbers_in(id);
    const std::span weights(members_[id].weights);
    const std::uint16_t side = sides_[id];
    for (std::size_t at = 0; at < numbers.size(); ++at) {
      Range& range = ranges_[numbers[at]];
      if (range.begin == kTooMany) continue;
      range.first_side = range.size == 0 ? side : range.first_side;
      range.last_side = side;
      postings_[range.begin + range.size++] = {id, posted(weights[at])};
    }
  }
}

// The shortest lists of the query's terms that fit the budget, without one side's functions.
std::vector<CandidateIndex::List> CandidateIndex::lists_for(
    const WeightedProfile& query, std::span<const TermTable::Number> numbers, std::size_t own_side,
    std::uint32_t& reach) const {
  std::vector<std::uint64_t> order(numbers.size());  // a list's length, then its term's index
  std::size_t usable = 0;
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    if (numbers[index] == TermTable::kUnknown) continue;
    const std::uint64_t length = ranges_[numbers[index]].size;
    order[usable] = (length << 32U) | index;
    usable += length > 0 ? 1 : 0;
  }
  order.resize(usable);
  boost::sort::pdqsort_branchless(order.begin(), order.end());

  std::vector<List> lists;
  lists.reserve(2 * order.size());
  std::size_t budget = kPostingsPerQuery;
  reach = kPostingsPerQuery;
  for (const std::uint64_t entry : order) {
    const auto index = static_cast<std::uint32_t>(entry);
    const Range range = ranges_[numbers[index]];
    if (range.size > budget) {
      reach = range.size;
      break;
    }
    budget -= range.size;
    if (range.first_side == own_side && range.last_side == own_side) continue;
    const auto all = std::span(postings_).subspan(range.begin, range.size);
    const auto first_on = [&](std::size_t side) {
      return std::ranges::lower_bound(all, side_start(side), {}, &Posting::id);
    };
    const float weight =
        query.weights[index] * kImportance[channel_index(query.profile->terms[index])];
    if (range.first_side < own_side) lists.push_back({{all.begin(), first_on(own_side)}, weight});
    if (range.last_side > own_side) lists.push_back({{first_on(own_side + 1), all.end()}, weight});
  }
  return lists;
}

CandidateIndex::Found CandidateIndex::candidates(Id id, std::size_t per_side,
                                                 float least_best) const {
  Found found;
  found.candidates =
      best_in(lists_for(members_[id], vocabulary_.numbers_in(id), side_of(id), found.reach),
              per_side, least_best);
  return found;
}

std::vector<CandidateIndex::Candidate> CandidateIndex::candidates(const Profile& stranger,
                                                                  std::size_t per_side) const {
  std::vector<TermTable::Number> numbers;
  std::vector<float> idfs;
  for (const Term term : stranger.terms) {
    numbers.push_back(vocabulary_.number_of(term));
    idfs.push_back(idf_of(term, numbers.back()));
  }
  std::uint32_t reach = 0;
  return best_in(lists_for(weigh(stranger, std::move(idfs)), numbers, side_count(), reach),
                 per_side, 0);
}

std::vector<CandidateIndex::Candidate> CandidateIndex::best_in(const std::vector<List>& lists,
                                                               std::size_t per_side,
                                                               float least_best) const {
  const std::span scores = scratch_zeros(size());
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
