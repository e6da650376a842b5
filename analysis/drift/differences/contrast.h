// Whether two expressions are the same but for one thing that changes their meaning.
#pragma once

#include <optional>

#include "analysis/drift/differences/differences.h"
#include "analysis/drift/differences/sketch.h"

namespace cognate::drift {

// `one` is a part of the left sketch, and `other` of the right.
std::optional<DifferenceKind> contrast(const SketchPair& pair, PartId one, PartId other);

}  // namespace cognate::drift
