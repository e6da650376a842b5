// Common reasons why a real difference in the code makes none in behaviour. An benign difference
// is still listed, but ranks last in an audit.
#pragma once

#include "analysis/drift/differences/sketch.h"

namespace cognate::drift {

// For a constant or an offset in `part`, against `other_part`: an unsigned port's way to write
// "none", a rounding that only one spells out, or a value that another statement of `own`, which
// `other` lacks, also works on.
bool is_benign_value(const Sketch& own, PartId part, const Sketch& other, PartId other_part);

// Whether one number is the other as a signed byte, short or int.
bool are_one_bit_pattern(std::string_view one, std::string_view other);

// For a guard that only `own` has: a shortcut for empty input, a test for an error code,
// or a test for negatives that an unsigned port cannot have.
bool is_benign_guard(const Sketch& own, ClauseId guard, const Sketch& other);

}  // namespace cognate::drift
