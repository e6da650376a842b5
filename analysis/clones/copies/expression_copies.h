// Single statements that are long enough to be a copy by themselves: markup, a query, a formula.
#pragma once

#include <vector>

#include "analysis/clones/copies/search.h"

namespace cognate::clones {

// Those that share most of themselves as one expression, word for word but for its variables. One
// that is all its function does is given as that function.
std::vector<Repeat> repeated_expressions(const Search& search);

}  // namespace cognate::clones
