// Fits the ranking's weights by softmax regression: among the candidates for each bug, the
// reference should get the most probability.
#pragma once

#include <span>
#include <vector>

#include "analysis/repair/model/ranking_weights.h"

namespace cognate::training {

struct RankedCandidate {
  repair::Features features;
  double score = 0;  // under the weights that the fit starts from
  bool is_reference = false;
};
using RankedBug = std::vector<RankedCandidate>;

// Each bug must have its reference among its candidates. A weight that the bugs say little about
// stays near its `prior`.
repair::RankingWeights fit_ranking(std::span<const RankedBug> bugs, repair::RankingWeights start,
                                   const repair::RankingWeights& prior);

}  // namespace cognate::training
