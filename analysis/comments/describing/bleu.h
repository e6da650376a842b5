// How much of a reference sentence another one has, from 0 to 1.
#pragma once

#include "analysis/comments/describing/english.h"

namespace cognate::comments {

// BLEU-4 with the smoothing of Lin and Och, as CodeXGLUE computes it for one sentence.
double smoothed_bleu(const Words& candidate, const Words& reference);
// The F1 of their longest common subsequence.
double rouge_l(const Words& candidate, const Words& reference);

}  // namespace cognate::comments
