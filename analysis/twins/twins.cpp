#include "analysis/twins/twins.h"

#include "analysis/parallel.h"
#include "analysis/twins/matching/matching.h"
#include "analysis/twins/similarity_index.h"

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
  return SimilarityIndex(files, context).most_like(function, top, context);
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
