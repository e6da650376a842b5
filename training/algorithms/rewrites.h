// Rewrites that keep what code does, so that the network does not learn one author's habits.
#pragma once

#include <random>

#include "analysis/syntax/tree.h"

namespace cognate::training {

// Turns about half of the comparisons around, and spells out half of the compound assignments.
syntax::Tree rewritten(const syntax::Tree& tree, std::mt19937_64& random);

}  // namespace cognate::training
