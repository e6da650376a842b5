// Where a port has the code that an edit changed, when that is not simply in the function's twin:
// ports merge overloads, split functions and inline helpers.
#pragma once

#include <vector>

#include "analysis/drift/edit_summary.h"
#include "analysis/twins/twins.h"

namespace cognate::drift {

// `twins`, with a function added or replaced for each of the ported files that calls for it.
std::vector<clones::Match> counterparts_of(const EditSummary& edit,
                                           std::vector<clones::Match> twins,
                                           const workspace::Files& ported);

}  // namespace cognate::drift
