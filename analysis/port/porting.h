// Carries a small change over to a stale twin, in that twin's language and names.
#pragma once

#include <optional>
#include <string>

#include "analysis/drift/drift.h"
#include "analysis/workspace/edit.h"

namespace cognate::drift {

using workspace::Edit;

// A copy gets the very same edit, or none. A twin gets one only if the change is one operator,
// constant, name or condition that means the same in its language, and it has exactly the old
// expression in the matching statement. The edited file must parse, with every variable in scope.
// Parses that file once.
std::optional<Edit> port_change(const Drift& drift, const Stale& stale);

}  // namespace cognate::drift
