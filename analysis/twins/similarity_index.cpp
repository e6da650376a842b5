#include "analysis/twins/similarity_index.h"

#include <algorithm>
#include <unordered_map>

#include "analysis/parallel.h"
#include "analysis/twins/matching/matching.h"
#include "analysis/twins/matching/term_overlap.h"

namespace cognate::clones {
namespace {

constexpr std::size_t kLeastTried = 200;

using SharedProfiles = std::shared_ptr<const std::vector<Profile>>;

// Whether one is the other, or holds it.
bool overlap(const workspace::FunctionRef& one, const workspace::FunctionRef& other) {
  return one.node().span.begin < other.node().span.end &&
         other.node().span.begin < one.node().span.end && one.file->path == other.file->path;
}

// One function against all is a linear search.
Profiles likeliest(const Profile& query, const CandidateIndex& all, std::size_t count,
                   const Context& context) {
  const CandidateIndex alone({{&query}}, all, context);
  std::vector<float> weights(all.vocabulary().size());
  for (std::size_t at = 0; at < query.terms.size(); ++at) {
    if (const auto number = all.vocabulary().number_of(query.terms[at]);
        number != TermTable::kUnknown)
      weights[number] = alone[0].weights[at];
  }
  std::vector<std::pair<float, CandidateIndex::Id>> ranked;
  ranked.reserve(all.size());
  for (CandidateIndex::Id id = 0; id < all.size(); ++id) {
    const Overlap likeness(all, weights, id);
    ranked.emplace_back(-(likeness.lexical() + (0.4F * likeness[Channel::Shape]) +
                          (0.2F * likeness[Channel::Name])),
                        id);
  }
  std::ranges::sort(ranked);
  Profiles best;
  for (const auto& [rank, id] : ranked) {
    if (best.size() == count) break;
    if (!overlap(all.profile(id).function, query.function)) best.push_back(&all.profile(id));
  }
  return best;
}

}  // namespace

struct SimilarityIndex::State {
  workspace::Files files;
  std::unordered_map<workspace::FilePtr, SharedProfiles> profiles;
  std::unique_ptr<const CandidateIndex> all;
};

SimilarityIndex::SimilarityIndex(const workspace::Files& files, const Context& context,
                                 const SimilarityIndex* previous) {
  std::vector<SharedProfiles> made(files.size());
  for_each_index(files.size(), "reading functions", context, [&](std::size_t index) {
    if (previous != nullptr && previous->state_->profiles.contains(files[index])) {
      made[index] = previous->state_->profiles.at(files[index]);
      return;
    }
    std::vector<Profile> own;
    for (const workspace::FunctionRef& function : workspace::functions_in({files[index]}))
      own.push_back(profile_of(function, Identity::of(function)));
    made[index] = std::make_shared<const std::vector<Profile>>(std::move(own));
  });
  auto state = std::make_shared<State>();
  state->files = files;
  Profiles all;
  for (std::size_t index = 0; index < files.size(); ++index) {
    const auto& kept = state->profiles.emplace(files[index], made[index]).first->second;
    for (const Profile& profile : *kept) all.push_back(&profile);
  }
  state->all = std::make_unique<const CandidateIndex>(
      std::vector<Profiles>{all}, TwinModels::built_in(context.device).frequencies(), context);
  state_ = std::move(state);
}

const workspace::Files& SimilarityIndex::files() const { return state_->files; }

std::vector<Match> SimilarityIndex::most_like(const workspace::FunctionRef& function,
                                              std::size_t top, const Context& context) const {
  const TwinModels& models = TwinModels::built_in(context.device);
  const Profile query = profile_of(function, Identity::of(function));
  const Profiles tried = likeliest(query, *state_->all, std::max(kLeastTried, top), context);
  if (tried.empty()) return {};
  const CandidateIndex candidate_index({{&query}, tried}, *state_->all, context);
  Proposal proposal;
  for (CandidateIndex::Id id = 1; id < candidate_index.size(); ++id) proposal.emplace_back(0, id);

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

}  // namespace cognate::clones
