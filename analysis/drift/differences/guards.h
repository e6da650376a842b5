// What one of two twins does and the other leaves out altogether.
#pragma once

#include <vector>

#include "analysis/drift/differences/sketch.h"

namespace cognate::drift {

// The `if` clauses of `own` that leave early, where `other` goes straight on. Checks for null
// pointers, types and error values belong to their language, and are not listed.
std::vector<ClauseId> missing_guards(const Sketch& own, const Sketch& other);

// The slices in `own` whose fixed bound has no like in `other`, as in `text[0:3]`.
std::vector<PartId> unmatched_cuts(const Sketch& own, const Sketch& other);

}  // namespace cognate::drift
