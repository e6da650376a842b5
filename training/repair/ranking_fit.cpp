#include "training/repair/ranking_fit.h"

#include <algorithm>
#include <cmath>
#include <valarray>

namespace cognate::training {
namespace {

using Vector = std::valarray<double>;

constexpr int kSteps = 500;
constexpr double kStepSize = 0.3;
constexpr double kPullToPrior = 1;  // as much as a Gaussian prior of variance 1

Vector vector_of(const repair::RankingWeights& values) {
  Vector vector(values.size());
  std::ranges::copy(values, std::begin(vector));
  return vector;
}

// The mean features of all candidates or of the references, each weighed by its probability.
Vector expected_features(const RankedBug& bug, const Vector& change, bool references_only) {
  Vector sum(change.size());
  double total = 0;
  for (const RankedCandidate& candidate : bug) {
    if (references_only && !candidate.is_reference) continue;
    const Vector features = vector_of(repair::values_of(candidate.features));
    const double odds = std::exp(candidate.score + (change * features).sum());
    sum += odds * features;
    total += odds;
  }
  return sum / total;
}

}  // namespace

repair::RankingWeights fit_ranking(std::span<const RankedBug> bugs, repair::RankingWeights start,
                                   const repair::RankingWeights& prior) {
  const Vector to_prior = vector_of(prior) - vector_of(start);
  Vector change(start.size());
  // AdaGrad, as some features are 0 or 1 and others reach -25.
  Vector squares(1e-8, start.size());
  for (int step = 0; step < kSteps; ++step) {
    Vector gradient = kPullToPrior * (to_prior - change);
    for (const RankedBug& bug : bugs)
      gradient += expected_features(bug, change, true) - expected_features(bug, change, false);
    squares += gradient * gradient;
    change += kStepSize * gradient / std::sqrt(squares);
  }
  for (std::size_t at = 0; at < start.size(); ++at) start[at] += static_cast<float>(change[at]);
  return start;
}

}  // namespace cognate::training
