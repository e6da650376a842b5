#include "training/twins/matcher_training.h"

#include <fmt/format.h>

#include <map>

#include "analysis/parallel.h"
#include "analysis/twins/matching/matching.h"
#include "models/files/library.h"
#include "support/error.h"
#include "training/twins/episodes.h"
#include "training/twins/solutions.h"

namespace cognate::training {
namespace {

using clones::Profile;

// A episode whose links wait for their next round.
struct Bout {
  std::optional<clones::Neighbourhood> neighbourhood;
  std::vector<clones::Link> links;
};

clones::TermFrequencies frequencies_in(const std::vector<Family>& libraries,
                                       const std::vector<Family>& solutions) {
  std::vector<Profile> profiles;
  const auto add = [&](const Port& port) {
    for (const auto& function : port.functions())
      profiles.push_back(clones::profile_of(function, clones::Identity::of(function)));
  };
  for (const Family& library : libraries) add(library.ports.front());
  for (std::size_t index = 0; index < solutions.size(); index += 3)
    add(solutions[index].ports[index % solutions[index].ports.size()]);
  return clones::TermFrequencies(clones::addresses_of(profiles));
}

Bout start_bout(const Episode& episode, const clones::TermFrequencies& frequencies,
                const models::TreeEncoder& encoder) {
  const auto profiles_of = [](const Functions& functions, const Episode::Side& side) {
    std::vector<Profile> profiles(side.indices.size());
    for (std::size_t at = 0; at < profiles.size(); ++at)
      profiles[at] = clones::profile_of(functions[side.indices[at]], side.identities[at]);
    return profiles;
  };
  const std::vector<Profile> left = profiles_of(episode.truth->left, episode.left);
  const std::vector<Profile> right = profiles_of(episode.truth->right, episode.right);
  const Context quiet;
  const clones::CandidateIndex candidate_index(
      {clones::addresses_of(left), clones::addresses_of(right)}, frequencies, quiet);
  const std::vector<clones::Proposal> proposals = clones::propose(candidate_index, {}, quiet);
  clones::Embeddings embeddings;
  embeddings.add(clones::linked_profiles(candidate_index, proposals), encoder, quiet);
  Bout bout{clones::Neighbourhood(candidate_index)};
  if (!proposals.empty())
    bout.links = clones::gather_evidence(proposals.front(), candidate_index, embeddings);
  return bout;
}

void add_examples(const Episode& episode, const Bout& bout, std::size_t round,
                  models::ScorerExamples& examples) {
  const std::vector<float> rows =
      clones::rows_of(bout.links, clones::link_contexts_in(round, bout.links, *bout.neighbourhood),
                      0, bout.links.size());
  auto row = rows.begin();
  const auto columns = static_cast<std::ptrdiff_t>(examples.columns);
  for (const clones::Link& link : bout.links) {
    const std::uint32_t left = episode.left.indices[link.left];
    const std::uint32_t right = episode.right.indices[link.right - episode.left.indices.size()];
    const auto verdict = episode.truth->judge(left, right);
    // A presumption that the evidence contradicts would teach the scorer to doubt real twins.
    const bool is_convincing =
        round == 0 ? link.evidence[clones::kBodyColumn] > 0.45F : link.log_odds > -1;
    if (verdict && !(verdict->presumed && is_convincing)) {
      // Accessors are many, and matter least.
      const std::uint32_t nodes =
          std::min(episode.truth->left[left].node().size, episode.truth->right[right].node().size);
      examples.rows.insert(examples.rows.end(), row, row + columns);
      examples.labels.push_back(verdict->twins ? 1 : 0);
      // Namesakes with nothing else in common are twins in name only.
      const bool is_nominal = verdict->twins && link.evidence[clones::kSameNameColumn] == 1 &&
                              link.evidence[clones::kBodyColumn] < 0.15F;
      examples.weights.push_back(episode.weight * verdict->confidence * (nodes < 20 ? 0.4F : 1) *
                                 (is_nominal ? 0.3F : 1));
    }
    row += columns;
  }
}

}  // namespace

models::TensorFile train_matcher(const Corpus& corpus,
                                 const std::vector<models::TensorFile>& encoders,
                                 const models::TrainingPlan& plan, const Context& context) {
  std::map<std::uint32_t, std::unique_ptr<models::TreeEncoder>> by_fold;
  for (const models::TensorFile& file : encoders) {
    file.integer("output_width", clones::Embeddings::kWidth, clones::Embeddings::kWidth);
    by_fold[file.integer("held_out_fold", 0, INT32_MAX)] =
        models::load_api<models::TreeEncoderApi>().load(file, plan.device);
  }
  const std::vector<Family> libraries = corpus.families(Role::Train, Use::Library, context);
  const std::vector<Family> solutions = load_solutions(corpus, context);
  const clones::TermFrequencies frequencies = frequencies_in(libraries, solutions);
  const std::vector<Episode> episodes = make_episodes(
      corpus.families(Role::Train, Use::Ports, context), solutions, libraries, plan.seed);

  std::vector<Bout> bouts(episodes.size());
  for_each_index(episodes.size(), "gathering evidence", context, [&](std::size_t index) {
    const auto encoder = by_fold.find(episodes[index].fold);
    if (encoder == by_fold.end())
      throw Error(fmt::format("no encoder was trained with --hold-out {}", episodes[index].fold));
    bouts[index] = start_bout(episodes[index], frequencies, *encoder->second);
  });

  models::TensorFile weights(clones::TwinModels::kMatcherContent);
  weights.metadata.merge(corpus.provenance());
  frequencies.store_in(weights);
  const auto& api = models::load_api<models::ScorerApi>();
  models::TrainingPlan round_plan = plan;
  round_plan.budget_seconds /= clones::kRounds;
  round_plan.checkpoint.clear();  // a round takes seconds
  for (std::size_t round = 0; round < clones::kRounds; ++round) {
    const std::string prefix = clones::TwinModels::scorer_prefix(round);
    models::ScorerExamples examples{clones::TwinModels::scorer_columns(round)};
    for (std::size_t index = 0; index < episodes.size(); ++index)
      add_examples(episodes[index], bouts[index], round, examples);
    api.train(examples, round_plan, prefix, weights);
    const auto scorer = api.load(weights, prefix, examples.columns);
    for_each_index(bouts.size(), "scoring", context, [&](std::size_t index) {
      clones::play_round(round, *scorer, *bouts[index].neighbourhood, bouts[index].links);
    });
  }
  return weights;
}

}  // namespace cognate::training
