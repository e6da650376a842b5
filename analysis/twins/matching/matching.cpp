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

std::vector<Proposal> propose(const CandidateIndex& candidate_index, const MatchOptions& options,
                              const Context& context) {
  std::vector<Proposal> of_function(candidate_index.size());
  for_each_index(candidate_index.size(), "finding twins", context, [&](std::size_t index) {
    const auto id = static_cast<CandidateIndex::Id>(index);
    if (options.seeking != nullptr &&
        candidate_index.profile(id).function.file.get() != options.seeking)
      return;
    for (const CandidateIndex::Candidate& found :
         candidate_index.candidates(id, kCandidatesPerSide, options.least_promise)) {
      const auto [left, right] = std::minmax(id, found.id);
      if (!options.may_link || options.may_link(left, right))
        of_function[id].emplace_back(left, right);
    }
  });

  std::map<std::pair<std::size_t, std::size_t>, Proposal> by_sides;
  for (const Proposal& links : of_function) {
    for (const auto& link : links)
      by_sides[{candidate_index.side_of(link.first), candidate_index.side_of(link.second)}]
          .push_back(link);
  }
  std::vector<Proposal> proposals;
  for (auto& [sides, links] : by_sides) {
    std::ranges::sort(links);
    links.erase(std::ranges::unique(links).begin(), links.end());
    proposals.push_back(std::move(links));
  }
  return proposals;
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

std::vector<Link> match(const CandidateIndex& candidate_index, const TwinModels& models,
                        const MatchOptions& options, Embeddings& embeddings,
                        const Context& context) {
  const std::vector<Proposal> proposals = propose(candidate_index, options, context);
  if (proposals.empty()) return {};
  embeddings.add(linked_profiles(candidate_index, proposals), models.encoder(), context,
                 options.known);

  const Neighbourhood neighbourhood(candidate_index);
  std::vector<std::vector<Link>> matched(proposals.size());
  for_each_index(proposals.size(), "scoring twins", context, [&](std::size_t index) {
    std::vector<Link> links = gather_evidence(proposals[index], candidate_index, embeddings);
    for (std::size_t round = 0; round < kRounds; ++round) {
      play_round(round, models.scorer(round), neighbourhood, links);
    }
    matched[index] = one_to_one(std::move(links), options.least_score);
  });

  std::vector<Link> all;
  for (const std::vector<Link>& links : matched) all.insert(all.end(), links.begin(), links.end());
  std::ranges::stable_sort(all, std::greater(), &Link::log_odds);
  return all;
}

}  // namespace cognate::clones
