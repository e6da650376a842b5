// Variants of an example that do the same, so that the network learns neither one author's habits
// nor that whatever looks like a library is ordinary.
#pragma once

#include <optional>
#include <random>

#include "analysis/syntax/tree.h"
#include "models/files/graph_network.h"

namespace cognate::training {

// The same functions in other habits, chosen at random: comparisons turned around, compound
// assignments spelt out, shifts for halving, and the accessors, comparators and number classes of
// generic code. Nothing if none of those chosen applies.
std::optional<syntax::Tree> rewritten(const syntax::Tree& tree, std::mt19937_64& random);

// A function's graph with the statements of another, as if it also checked, logged or kept books.
models::Graph padded(models::Graph graph, const models::Graph& padding);

}  // namespace cognate::training
