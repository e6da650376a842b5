// How alike two passages of one language are, from lining up their statements.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/clones/copies/statement_outline.h"
#include "support/alignment.h"

namespace cognate::clones {

// The statements of equal shape, in order, counted from the start of each passage.
std::vector<AlignedPair> align(const Passage& left, const Passage& right);

// Shares are of both passages' weight, from 0 to 1.
struct Likeness {
  double similarity = 0;  // with partial credit for renamed and edited statements
  double same_shape = 0;  // the share that lines up
  double same_text = 0;   // the share that differs in variables' names at most
  double same_words = 0;  // of the other names and the literals that line up
  double consistent = 0;  // of the variables that line up, those that keep one counterpart
};

// All zero if too little lines up to be worth a closer look.
Likeness likeness_of(const Passage& left, const Passage& right);

}  // namespace cognate::clones
