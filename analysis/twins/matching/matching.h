// Matching two sides of a candidate index: the index proposes links, each round scores them in the
// light of the round before, and the best are kept one to one. The trainer runs the same steps.
#pragma once

#include <functional>
#include <vector>

#include "analysis/twins/features/embeddings.h"
#include "analysis/twins/matching/link_context.h"
#include "analysis/twins/twin_models.h"

namespace cognate::clones {

// Below this, `twins` reports a function as not ported.
inline constexpr double kLeastPairScore = 0.15;

// The candidate links between two sides.
using Proposal = std::vector<std::pair<CandidateIndex::Id, CandidateIndex::Id>>;
using MayLink = std::function<bool(CandidateIndex::Id left, CandidateIndex::Id right)>;

struct MatchOptions {
  double least_score = kLeastPairScore;
  // A function whose best candidate on a side promises less is not tried against that side.
  float least_promise = 0;
  // If set, only this file's functions look for candidates, which is far quicker.
  const workspace::File* seeking = nullptr;
  MayLink may_link;  // may be empty
  const Embeddings* known = nullptr;
};

// The functions that one is to be tried against.
struct Partners {
  std::vector<CandidateIndex::Id> ids;
  std::uint32_t reach = 0;  // of the search for them
};
Partners partners_of(CandidateIndex::Id id, const CandidateIndex& candidate_index,
                     const MatchOptions& options);
// One proposal for each pair of sides that has any link, given each function's partners.
std::vector<Proposal> proposals_of(const std::vector<Partners>& partners,
                                   const CandidateIndex& candidate_index);
std::vector<Proposal> propose(const CandidateIndex& candidate_index, const MatchOptions& options,
                              const Context& context);
// The functions that the proposals mention.
Profiles linked_profiles(const CandidateIndex& candidate_index,
                         const std::vector<Proposal>& proposals);

std::vector<Link> gather_evidence(const Proposal& proposal, const CandidateIndex& candidate_index,
                                  const Embeddings& embeddings);
// Empty in the first round.
std::vector<LinkContext> link_contexts_in(std::size_t round, const std::vector<Link>& links,
                                          const Neighbourhood& neighbourhood);
// The scorer's input for `count` links from `first`, a row for each.
std::vector<float> rows_of(const std::vector<Link>& links, const std::vector<LinkContext>& contexts,
                           std::size_t first, std::size_t count);
void score_links(const models::Scorer& scorer, const std::vector<LinkContext>& contexts,
                 std::vector<Link>& links);
// Scores the links, and drops the hopeless ones.
void play_round(std::size_t round, const models::Scorer& scorer, const Neighbourhood& neighbourhood,
                std::vector<Link>& links);
// Best first.
std::vector<Link> one_to_one(std::vector<Link> links, double least_score);

// The links that each proposal keeps after all rounds. `embeddings` gains what had to be computed.
std::vector<std::vector<Link>> settle(const std::vector<Proposal>& proposals,
                                      const CandidateIndex& candidate_index,
                                      const Neighbourhood& neighbourhood, const TwinModels& models,
                                      const MatchOptions& options, Embeddings& embeddings,
                                      const Context& context);
std::vector<Link> best_first(const std::vector<std::vector<Link>>& settled);

// All the steps, for every pair of sides.
std::vector<Link> match(const CandidateIndex& candidate_index, const TwinModels& models,
                        const MatchOptions& options, Embeddings& embeddings,
                        const Context& context);

}  // namespace cognate::clones
