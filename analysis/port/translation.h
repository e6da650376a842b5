// Writes a changed expression in a twin's language. Names are never made up: each is copied from
// where the twin already uses it.
#pragma once

#include <optional>

#include "analysis/drift/differences/sketch.h"
#include "analysis/port/porting.h"

namespace cognate::drift {

struct Translation {
  const SketchPair& versions;  // the changed function, before and after
  PartId before;
  PartId after;
  const SketchPair& twins;  // the changed function as it is now, and its stale twin
  PartId target;            // what stands for `before` in the twin
};

// Nothing where the languages might not agree on the result.
std::optional<Edit> translate(const Translation& change);

}  // namespace cognate::drift
