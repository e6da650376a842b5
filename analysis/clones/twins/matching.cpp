#include "analysis/clones/twins/matching.h"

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

std::vector<Proposal> propose(const Roster& roster, const MatchOptions& options,
                              const Context& context) {
  std::vector<Proposal> of_function(roster.size());
  for_each_index(roster.size(), "finding twins", context, [&](std::size_t index) {
    const auto id = static_cast<Roster::Id>(index);
    if (options.seeking != nullptr && roster.profile(id).function.file.get() != options.seeking)
      return;
    for (const Roster::Candidate& found :
         roster.candidates(id, kCandidatesPerSide, options.least_promise)) {
      const auto [left, right] = std::minmax(id, found.id);
      if (!options.may_link || options.may_link(left, right))
        of_function[id].emplace_back(left, right);
    }
  });

  std::map<std::pair<std::size_t, std::size_t>, Proposal> by_sides;
  for (const Proposal& links : of_function) {
    for (const auto& link : links)
      by_sides[{roster.side_of(link.first), roster.side_of(link.second)}].push_back(link);
  }
  std::vector<Proposal> proposals;
  for (auto& [sides, links] : by_sides) {
    std::ranges::sort(links);
    links.erase(std::ranges::unique(links).begin(), links.end());
    proposals.push_back(std::move(links));
  }
  return proposals;
}

Profiles linked_profiles(const Roster& roster, const std::vector<Proposal>& proposals) {
  std::vector<bool> is_linked(roster.size());
  for (const Proposal& proposal : proposals) {
    for (const auto& [left, right] : proposal) is_linked[left] = is_linked[right] = true;
  }
  Profiles linked;
  for (Roster::Id id = 0; id < roster.size(); ++id) {
    if (is_linked[id]) linked.push_back(&roster.profile(id));
  }
  return linked;
}

std::vector<Link> gather_evidence(const Proposal& proposal, const Roster& roster,
                                  const Embeddings& embeddings) {
  std::vector<Link> links;
  links.reserve(proposal.size());
  for (const auto& [left, right] : proposal) {
    const float cosine = embeddings.cosine(roster.profile(left), roster.profile(right));
    links.push_back({left, right, 0, evidence_for(roster, left, right, cosine)});
  }
  return links;
}

std::vector<Standing> standings_in(std::size_t round, const std::vector<Link>& links,
                                   const Layout& layout) {
  return round == 0 ? std::vector<Standing>() : standings_of(links, layout);
}

std::vector<float> rows_of(const std::vector<Link>& links, const std::vector<Standing>& standings,
                           std::size_t first, std::size_t count) {
  std::vector<float> rows;
  rows.reserve(count * (kEvidenceColumns + kStandingColumns));
  for (std::size_t index = first; index < first + count; ++index) {
    rows.insert(rows.end(), links[index].evidence.begin(), links[index].evidence.end());
    if (!standings.empty())
      rows.insert(rows.end(), standings[index].begin(), standings[index].end());
  }
  return rows;
}

void score_links(const models::Scorer& scorer, const std::vector<Standing>& standings,
                 std::vector<Link>& links) {
  constexpr std::size_t kRowsPerCall = 2048;
  std::vector<float> log_odds(links.size());
  for (std::size_t first = 0; first < links.size(); first += kRowsPerCall) {
    const std::size_t count = std::min(kRowsPerCall, links.size() - first);
    scorer.score(rows_of(links, standings, first, count),
                 std::span(log_odds).subspan(first, count));
  }
  // Rounded, so that equal evidence ties exactly, wherever it stood in a batch.
  for (std::size_t index = 0; index < links.size(); ++index)
    links[index].log_odds = std::round(log_odds[index] * 256) / 256;
}

void play_round(std::size_t round, const models::Scorer& scorer, const Layout& layout,
                std::vector<Link>& links) {
  score_links(scorer, standings_in(round, links, layout), links);
  std::erase_if(links, [](const Link& link) { return link.log_odds < kHopeless; });
}

std::vector<Link> one_to_one(std::vector<Link> links, double least_score) {
  std::erase_if(links, [&](const Link& link) { return link.probability() < least_score; });
  std::ranges::stable_sort(links, std::greater(), &Link::log_odds);
  boost::unordered_flat_set<Roster::Id> taken;
  std::vector<Link> kept;
  for (const Link& link : links) {
    if (taken.contains(link.left) || taken.contains(link.right)) continue;
    taken.insert({link.left, link.right});
    kept.push_back(link);
  }
  return kept;
}

std::vector<Link> match(const Roster& roster, const TwinModels& models, const MatchOptions& options,
                        Embeddings& embeddings, const Context& context) {
  const std::vector<Proposal> proposals = propose(roster, options, context);
  if (proposals.empty()) return {};
  embeddings.add(linked_profiles(roster, proposals), models.encoder(), context, options.known);

  const Layout layout(roster);
  std::vector<std::vector<Link>> matched(proposals.size());
  for_each_index(proposals.size(), "scoring twins", context, [&](std::size_t index) {
    std::vector<Link> links = gather_evidence(proposals[index], roster, embeddings);
    for (std::size_t round = 0; round < kRounds; ++round) {
      play_round(round, models.scorer(round), layout, links);
    }
    matched[index] = one_to_one(std::move(links), options.least_score);
  });

  std::vector<Link> all;
  for (const std::vector<Link>& links : matched) all.insert(all.end(), links.begin(), links.end());
  std::ranges::stable_sort(all, std::greater(), &Link::log_odds);
  return all;
}

}  // namespace cognate::clones
