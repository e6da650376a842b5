// Which differences between twins began with a commit that changed only one of them. Those are
// likelier to be mistakes than ones that were always there.
#pragma once

#include <vector>

#include "analysis/drift/differences/audit.h"

namespace cognate::drift {

// Asks git about the best few findings, and ranks them all again.
void rank_by_history(std::vector<Finding>& findings, const Context& context);

}  // namespace cognate::drift
