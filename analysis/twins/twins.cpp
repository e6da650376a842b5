#include "analysis/twins/twins.h"

#include <algorithm>

#include "analysis/parallel.h"
#include "analysis/twins/matching/matching.h"
#include "analysis/twins/matching/term_overlap.h"

namespace cognate::clones {
namespace {

std::vector<Profile> profiles_in(const workspace::Files& files, const Context& context) {
  const std::vector<workspace::FunctionRef> functions = workspace::functions_in(files);
  std::vector<Profile> profiles(functions.size());
  for_each_index(functions.size(), "reading functions", context, [&](std::size_t index) {
    profiles[index] = profile_of(functions[index], Identity::of(functions[index]));
  });
  return profiles;
}

// Whether one is the other, or holds it.
bool overlap(const workspace::FunctionRef& one, const workspace::FunctionRef& other) {
  return one.file->path == other.file->path && one.node().span.begin < other.node().span.end &&
         other.node().span.begin < one.node().span.end;
}

}  // namespace

PortComparison pair_ports(const workspace::Files& left, const workspace::Files& right,
                          const Context& context) {
  const TwinModels& models = TwinModels::built_in(context.device);
  const std::vector<Profile> left_profiles = profiles_in(left, context);
  const std::vector<Profile> right_profiles = profiles_in(right, context);
  const CandidateIndex candidate_index({addresses_of(left_profiles), addresses_of(right_profiles)},
                                       models.frequencies(), context);

  PortComparison comparison;
  std::vector<bool> is_paired(candidate_index.size());
  Embeddings embeddings;
  for (const Link& link : match(candidate_index, models, {}, embeddings, context)) {
    comparison.pairs.push_back({candidate_index.profile(link.left).function,
                                candidate_index.profile(link.right).function, link.probability()});
    is_paired[link.left] = is_paired[link.right] = true;
  }
  for (CandidateIndex::Id id = 0; id < candidate_index.size(); ++id) {
    if (is_paired[id]) continue;
    (candidate_index.side_of(id) == 0 ? comparison.only_left : comparison.only_right)
        .push_back(candidate_index.profile(id).function);
  }
  return comparison;
}

std::vector<Match> most_similar(const workspace::FunctionRef& function,
                                const workspace::Files& files, std::size_t top,
                                const Context& context) {
  constexpr std::size_t kLeastTried = 200;
  const TwinModels& models = TwinModels::built_in(context.device);
  const Profile query = profile_of(function, Identity::of(function));
  std::vector<Profile> others = profiles_in(files, context);
  std::erase_if(others, [&](const Profile& other) { return overlap(other.function, function); });
  const CandidateIndex candidate_index({{&query}, addresses_of(others)}, models.frequencies(),
                                       context);

  // One function against all is a linear search, so it needs no index.
  std::vector<std::pair<float, CandidateIndex::Id>> ranked;
  for (CandidateIndex::Id id = 1; id < candidate_index.size(); ++id) {
    const Overlap likeness(candidate_index, 0, id);
    ranked.emplace_back(-(likeness.lexical() + (0.4F * likeness[Channel::Shape]) +
                          (0.2F * likeness[Channel::Name])),
                        id);
  }
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), std::max(kLeastTried, top)));
  if (ranked.empty()) return {};
  Proposal proposal;
  for (const auto& entry : ranked) proposal.emplace_back(0, entry.second);

  // Only the first round applies: here one function may well resemble many.
  Embeddings embeddings;
  embeddings.add(linked_profiles(candidate_index, {proposal}), models.encoder(), context);
  std::vector<Link> links = gather_evidence(proposal, candidate_index, embeddings);
  score_links(models.scorer(0), {}, links);
  std::ranges::stable_sort(links, std::greater(), &Link::log_odds);
  links.resize(std::min(links.size(), top));
  std::vector<Match> matches;
  matches.reserve(links.size());
  for (const Link& link : links)
    matches.push_back({candidate_index.profile(link.right).function, link.probability()});
  return matches;
}

double twin_score(const workspace::FunctionRef& left, const workspace::FunctionRef& right,
                  const Context& context) {
  const TwinModels& models = TwinModels::built_in(context.device);
  const Profile one = profile_of(left, Identity::of(left));
  const Profile other = profile_of(right, Identity::of(right));
  Embeddings embeddings;
  const auto links = match(CandidateIndex({{&one}, {&other}}, models.frequencies(), context),
                           models, {.least_score = 0}, embeddings, context);
  return links.empty() ? 0 : links.front().probability();
}

}  // namespace cognate::clones
