#include "analysis/twins/matching/matching.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <cmath>
#include <map>

#include "analysis/parallel.h"

namespace cognate::clones {
namespace {

constexpr std::size_t kCandidatesPerSide = 6;
constexpr float kHopeless = -7;

}  // namespace

Partners partners_of(CandidateIndex::Id id, const CandidateIndex& candidate_index,
                     const MatchOptions& options) {
  if (options.seeking != nullptr &&
      candidate_index.profile(id).function.file.get() != options.seeking)
    return {};
  const auto [candidates, reach] =
      candidate_index.candidates(id, kCandidatesPerSide, options.least_promise);
  Partners partners{.reach = reach};
  for (const CandidateIndex::Candidate& found : candidates) {
    if (!options.may_link || options.may_link(std::min(id, found.id), std::max(id, found.id)))
      partners.ids.push_back(found.id);
  }
  return partners;
}

std::vector<Proposal> proposals_of(const std::vector<Partners>& partners,
                                   const CandidateIndex& candidate_index) {
  std::map<std::pair<std::size_t, std::size_t>, Proposal> by_sides;
  for (CandidateIndex::Id id = 0; id < partners.size(); ++id) {
    for (const CandidateIndex::Id other : partners[id].ids) {
      const auto [left, right] = std::minmax(id, other);
      by_sides[{candidate_index.side_of(left), candidate_index.side_of(right)}].emplace_back(left,
                                                                                             right);
    }
  }
  std::vector<Proposal> proposals;
  for (auto& [sides, links] : by_sides) {
    std::ranges::sort(links);
    links.erase(std::ranges::unique(links).begin(), links.end());
    proposals.push_back(std::move(links));
  }
  return proposals;
}

std::vector<Proposal> propose(const CandidateIndex& candidate_index, const MatchOptions& options,
                              const Context& context) {
  std::vector<Partners> partners(candidate_index.size());
  for_each_index(partners.size(), "finding twins", context,
                 [&](std::size_t id) { partners[id] = partners_of(id, candidate_index, options); });
  return proposals_of(partners, candidate_index);
}

Profiles linked_profiles(const CandidateIndex& candidate_index,
                         const std::vector<Proposal>& proposals) {
  std::vector<bool> is_linked(candidate_index.size());
  for (const Proposal& proposal : proposals) {
    for (const auto& [left, right] : proposal) is_linked[left] = is_linked[right] = true;
  }
  Profiles linked;
  for (CandidateIndex::Id id = 0; id < candidate_index.size(); ++id) {
    if (is_linked[id]) linked.push_back(&candidate_index.profile(id));
  }
  return linked;
}

std::vector<Link> gather_evidence(const Proposal& proposal, const CandidateIndex& candidate_index,
                                  const Embeddings& embeddings) {
  std::vector<Link> links;
  links.reserve(proposal.size());
  for (const auto& [left, right] : proposal) {
    const float cosine =
        embeddings.cosine(candidate_index.profile(left), candidate_index.profile(right));
    links.push_back({left, right, 0, evidence_for(candidate_index, left, right, cosine)});
  }
  return links;
}

std::vector<LinkContext> link_contexts_in(std::size_t round, const std::vector<Link>& links,
                                          const Neighbourhood& neighbourhood) {
  return round == 0 ? std::vector<LinkContext>() : link_contexts_of(links, neighbourhood);
}

std::vector<float> rows_of(const std::vector<Link>& links, const std::vector<LinkContext>& contexts,
                           std::size_t first, std::size_t count) {
  std::vector<float> rows;
  rows.reserve(count * (kEvidenceColumns + kLinkContextColumns));
  for (std::size_t index = first; index < first + count; ++index) {
    rows.insert(rows.end(), links[index].evidence.begin(), links[index].evidence.end());
    if (!contexts.empty()) rows.insert(rows.end(), contexts[index].begin(), contexts[index].end());
  }
  return rows;
}

void score_links(const models::Scorer& scorer, const std::vector<LinkContext>& contexts,
                 std::vector<Link>& links) {
  constexpr std::size_t kRowsPerCall = 2048;
  std::vector<float> log_odds(links.size());
  for (std::size_t first = 0; first < links.size(); first += kRowsPerCall) {
    const std::size_t count = std::min(kRowsPerCall, links.size() - first);
    scorer.score(rows_of(links, contexts, first, count), std::span(log_odds).subspan(first, count));
  }
  // Rounded, so that equal evidence ties exactly, wherever it stood in a batch.
  for (std::size_t index = 0; index < links.size(); ++index)
    links[index].log_odds = std::round(log_odds[index] * 256) / 256;
}

void play_round(std::size_t round, const models::Scorer& scorer, const Neighbourhood& neighbourhood,
                std::vector<Link>& links) {
  score_links(scorer, link_contexts_in(round, links, neighbourhood), links);
  std::erase_if(links, [](const Link& link) { return link.log_odds < kHopeless; });
}

std::vector<Link> one_to_one(std::vector<Link> links, double least_score) {
  std::erase_if(links, [&](const Link& link) { return link.probability() < least_score; });
  std::ranges::stable_sort(links, std::greater(), &Link::log_odds);
  boost::unordered_flat_set<CandidateIndex::Id> taken;
  std::vector<Link> kept;
  for (const Link& link : links) {
    if (taken.contains(link.left) || taken.contains(link.right)) continue;
    taken.insert({link.left, link.right});
    kept.push_back(link);
  }
  return kept;
}

std::vector<std::vector<Link>> settle(const std::vector<Proposal>& proposals,
                                      const CandidateIndex& candidate_index,
                                      const Neighbourhood& neighbourhood, const TwinModels& models,
                                      const MatchOptions& options, Embeddings& embeddings,
                                      const Context& context) {
  if (proposals.empty()) return {};
  embeddings.add(linked_profiles(candidate_index, proposals), models.encoder(), context,
                 options.known);
  std::vector<std::vector<Link>> matched(proposals.size());
  for_each_index(proposals.size(), "scoring twins", context, [&](std::size_t index) {
    std::vector<Link> links = gather_evidence(proposals[index], candidate_index, embeddings);
    for (std::size_t round = 0; round < kRounds; ++round) {
      play_round(round, models.scorer(round), neighbourhood, links);
    }
    matched[index] = one_to_one(std::move(links), options.least_score);
  });
  return matched;
}

std::vector<Link> best_first(const std::vector<std::vector<Link>>& settled) {
  std::vector<Link> all;
  for (const std::vector<Link>& links : settled) all.insert(all.end(), links.begin(), links.end());
  std::ranges::stable_sort(all, std::greater(), &Link::log_odds);
  return all;
}

std::vector<Link> match(const CandidateIndex& candidate_index, const TwinModels& models,
                        const MatchOptions& options, Embeddings& embeddings,
                        const Context& context) {
  return best_first(settle(propose(candidate_index, options, context), candidate_index,
                           Neighbourhood(candidate_index), models, options, embeddings, context));
}

}  // namespace cognate::clones
