// Lines up the clauses of two sketches, in order, so that they are as alike as they can be.
#pragma once

#include "analysis/drift/differences/sketch.h"

namespace cognate::drift {

// Sets the clauses' counterparts. Time grows linearly with the length of long functions.
void align_clauses(Sketch& left, Sketch& right);

// The clause of `to` that corresponds to `clause`, or else the one that follows its place.
ClauseId nearest_counterpart(const Sketch& from, ClauseId clause, const Sketch& to);

}  // namespace cognate::drift
