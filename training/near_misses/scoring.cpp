#include "training/near_misses/scoring.h"

#include "analysis/clones/copies/judge.h"
#include "analysis/clones/copies/verdict.h"

namespace cognate::training {

NearMissScores score_near_misses(const models::NearMissJudge& judge,
                                 const models::NearMissExamples& examples, const Context& context) {
  std::vector<std::size_t> doubtful;
  for (std::size_t at = 0; at < examples.labels.size(); ++at) {
    const clones::Ruling ruling =
        clones::rule_on_similarity(clones::similarity_in(examples.pairs, at), {});
    if (examples.held_out[at] != 0 && ruling == clones::Ruling::Doubtful) doubtful.push_back(at);
  }
  const std::vector<float> probabilities = clones::judge_in_batches(
      judge, doubtful.size(),
      [&](std::size_t at, models::FunctionPairs& batch) {
        batch.append(examples.pairs, doubtful[at]);
      },
      context);

  NearMissScores scores;
  for (std::size_t at = 0; at < doubtful.size(); ++at) {
    const auto count =
        examples.labels[doubtful[at]] > 0.5F ? &Acceptance::copies : &Acceptance::look_alikes;
    const double similarity = clones::similarity_in(examples.pairs, doubtful[at]);
    ++(scores.total.*count);
    if (probabilities[at] >= clones::kLikelyCopy) ++(scores.by_network.*count);
    if (clones::rule_on_similarity(similarity, {.network = false}) == clones::Ruling::Copies)
      ++(scores.by_threshold.*count);
  }
  return scores;
}

}  // namespace cognate::training
