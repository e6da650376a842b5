// Scores a near-miss judge on the held-out examples that a scan would find doubtful, beside the
// plain threshold that takes its place when the network is switched off.
#pragma once

#include <cstddef>

#include "analysis/context.h"
#include "models/files/near_miss_judge.h"

namespace cognate::training {

struct Acceptance {
  std::size_t copies = 0;
  std::size_t look_alikes = 0;
};

struct NearMissScores {
  Acceptance total;
  Acceptance by_network;
  Acceptance by_threshold;
};

NearMissScores score_near_misses(const models::NearMissJudge& judge,
                                 const models::NearMissExamples& examples, const Context& context);

}  // namespace cognate::training
