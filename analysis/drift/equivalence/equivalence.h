// Whether two versions of a function in one language surely do the same. Both are run on symbolic
// values, in the manner of translation validation, and must give the same result, the same effects
// in the same order, and the same ways to fail. So early returns, `if` for a ternary or a `switch`,
// loop forms, string formatting, and extracted or inlined locals, constants and helpers make no
// difference. "No" only means that it could not be shown.
#pragma once

#include <cstdint>
#include <functional>

#include "analysis/drift/lineage.h"

namespace cognate::drift {

struct Leniency {
  bool casts = false;     // also the spelling of numbers, and `===` for `==`
  bool messages = false;  // the words of errors and logs
  // Gives the same for a name's hash before and after a rename.
  std::function<std::uint64_t(std::uint64_t)> renamed = std::identity();
};

// Helpers and constants are sought in each version's own file, and then among `changed`.
bool are_equivalent(const workspace::FunctionRef& before, const workspace::FunctionRef& after,
                    std::span<const Versions> changed, const Leniency& leniency);

}  // namespace cognate::drift
