#include "analysis/twins/matching/match_memo.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

#include "analysis/parallel.h"
#include "analysis/workspace/packing.h"
#include "support/hash.h"

namespace cognate::clones {
namespace {

using Id = CandidateIndex::Id;

std::uint64_t hash_of(const auto& values) {
  return hash_text(
      {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(values[0])});
}

}  // namespace

class MatchMemo::Hashes {
 public:
  Hashes(const CandidateIndex& candidate_index, const Context& context)
      : candidate_index(candidate_index),
        neighbourhood(candidate_index),
        places_(candidate_index.size()),
        functions_(candidate_index.size()),
        lists_(candidate_index.vocabulary().size()) {
    for (Id id = 0; id < candidate_index.size(); ++id) {
      const workspace::File& file = *candidate_index.profile(id).function.file;
      const bool follows = id > 0 && candidate_index.profile(id - 1).function.file.get() == &file;
      places_[id] = follows ? hash_combine(places_[id - 1], 1)
                            : hash_combine(hash_combine(hash_text(file.path.native()),
                                                        candidate_index.side_of(id)),
                                           static_cast<std::uint64_t>(file.tree.language));
    }
    for_each_index(functions_.size(), "indexing", context,
                   [&](std::size_t id) { functions_[id] = hash_function(id); });
    const TermTable& vocabulary = candidate_index.vocabulary();
    ids_.reserve(functions_.size());
    for (Id id = 0; id < functions_.size(); ++id) {
      ids_[places_[id]] = id;
      const auto numbers = vocabulary.numbers_in(id);
      for (std::size_t at = 0; at < numbers.size(); ++at) {
        const float weight = CandidateIndex::posted(candidate_index[id].weights[at]);
        ++lists_[numbers[at]].length;
        lists_[numbers[at]].hash += hash_combine(places_[id], std::bit_cast<std::uint32_t>(weight));
      }
    }
  }

  std::uint64_t of_place(Id id) const { return places_[id]; }
  std::uint64_t of_function(Id id) const { return functions_[id]; }
  Id id_at(std::uint64_t place) const { return ids_.at(place); }

  std::uint64_t of_lists(Id id, std::uint32_t reach) const {
    std::uint64_t hash = 0;
    for (const TermTable::Number number : candidate_index.vocabulary().numbers_in(id))
      hash = (hash * 31) + (lists_[number].length <= reach ? lists_[number].hash : 0);
    return hash;
  }

  std::uint64_t of_proposal(const Proposal& proposal) const {
    std::uint64_t hash = 0;
    for (const auto& [left, right] : proposal)
      hash = hash_combine(hash_combine(hash, in_context(left)), in_context(right));
    return hash;
  }

  const CandidateIndex& candidate_index;
  const Neighbourhood neighbourhood;

 private:
  struct List {
    std::uint64_t hash = 0;
    std::uint32_t length = 0;
  };

  std::uint64_t hash_function(Id id) const {
    const WeightedProfile& weighted = candidate_index[id];
    // Naming every member makes a new one fail to compile until it is hashed too.
    const auto& [function, terms, counts, callees, content_key, name_key, owner_key, size,
                 parameters, branches, loops, constructor] = *weighted.profile;
    return hash_of(std::to_array<std::uint64_t>(
        {places_[id], hash_of(terms), hash_of(weighted.weights), hash_of(weighted.log_lengths),
         content_key, name_key, owner_key, size, parameters, branches, loops,
         constructor ? 1U : 0U}));
  }

  std::uint64_t in_context(Id id) const {
    std::uint64_t hash = functions_[id];
    for (std::size_t unit = 0; unit < Neighbourhood::kUnitCount; ++unit)
      hash = hash_combine(hash, neighbourhood.functions_in(neighbourhood.unit_of(id, unit)));
    for (const auto* others : {&neighbourhood.callees(id), &neighbourhood.callers(id)}) {
      hash = hash_combine(hash, others->size());
      for (const Id other : *others) hash = hash_combine(hash, places_[other]);
    }
    return hash;
  }

  std::vector<std::uint64_t> places_;  // of each function's side, file and rank there
  std::vector<std::uint64_t> functions_;
  std::vector<List> lists_;  // by the term's number
  boost::unordered_flat_map<std::uint64_t, Id> ids_;
};

std::vector<Partners> MatchMemo::find_partners(const Hashes& hashes, const MatchOptions& options,
                                               const MatchMemo& earlier, const Context& context) {
  boost::unordered_flat_map<std::uint64_t, const Search*> known;
  known.reserve(earlier.searches_.size());
  for (const Search& search : earlier.searches_) known[search.function] = &search;
  std::vector<Partners> partners(hashes.candidate_index.size());
  searches_.resize(partners.size());
  for_each_index(partners.size(), "finding twins", context, [&](std::size_t id) {
    const auto found = known.find(hashes.of_function(id));
    const Search* old = found == known.end() ? nullptr : found->second;
    if (old != nullptr && old->lists == hashes.of_lists(id, old->reach)) {
      searches_[id] = *old;
      for (auto at = old == earlier.searches_.data() ? 0 : old[-1].partners_end;
           at < old->partners_end; ++at)
        partners[id].ids.push_back(hashes.id_at(earlier.partners_[at]));
    } else {
      partners[id] = partners_of(id, hashes.candidate_index, options);
      searches_[id] = {hashes.of_function(id), hashes.of_lists(id, partners[id].reach),
                       partners[id].reach};
    }
  });
  for (Id id = 0; id < partners.size(); ++id) {
    for (const Id other : partners[id].ids) partners_.push_back(hashes.of_place(other));
    searches_[id].partners_end = partners_.size();
  }
  return partners;
}

std::vector<Link> MatchMemo::match(const CandidateIndex& candidate_index, const TwinModels& models,
                                   const MatchOptions& options, const MatchMemo& earlier,
                                   const Context& context) {
  const Hashes hashes(candidate_index, context);
  const std::vector<Proposal> proposals =
      proposals_of(find_partners(hashes, options, earlier, context), candidate_index);
  embeddings_.keep(linked_profiles(candidate_index, proposals), earlier.embeddings_);

  std::vector<Proposal> open;
  for (const Proposal& proposal : proposals) {
    proposals_.push_back(hashes.of_proposal(proposal));
    if (!std::ranges::binary_search(earlier.proposals_, proposals_.back()))
      open.push_back(proposal);
  }
  const auto fresh =
      settle(open, candidate_index, hashes.neighbourhood, models, options, embeddings_, context);

  std::vector<std::vector<Link>> settled(proposals.size());
  auto next = fresh.begin();
  for (std::size_t at = 0; at < proposals.size(); ++at) {
    const Proposal& proposal = proposals[at];
    const std::uint64_t hash = proposals_[at];
    const std::size_t first = pairs_.size();
    if (std::ranges::binary_search(earlier.proposals_, hash)) {
      std::ranges::copy(std::ranges::equal_range(earlier.pairs_, hash, {}, &Pair::proposal),
                        std::back_inserter(pairs_));
    } else {
      for (const Link& link : *next++) {
        const auto place = std::ranges::lower_bound(proposal, std::pair(link.left, link.right));
        pairs_.push_back({hash, static_cast<std::uint32_t>(place - proposal.begin()), link.log_odds,
                          link.evidence[kBodyColumn]});
      }
    }
    for (const Pair& pair : std::span(pairs_).subspan(first)) {
      settled[at].push_back({proposal[pair.link].first, proposal[pair.link].second, pair.log_odds});
      settled[at].back().evidence[kBodyColumn] = pair.body;
    }
  }
  std::ranges::sort(proposals_);
  std::ranges::stable_sort(pairs_, {}, &Pair::proposal);
  return best_first(settled);
}

std::string MatchMemo::packed() const {
  return workspace::pack(searches_, partners_, proposals_, pairs_) + embeddings_.packed();
}

MatchMemo MatchMemo::unpacked(std::string_view bytes) {
  MatchMemo memo;
  memo.embeddings_ = Embeddings::unpacked(
      workspace::unpack(bytes, memo.searches_, memo.partners_, memo.proposals_, memo.pairs_));
  return memo;
}

}  // namespace cognate::clones
