// The branches of a `switch` or of a chain of `if`, read alike.
#pragma once

#include "analysis/port/reading/definition.h"

namespace cognate::port {

// Each `if` of a chain and then its last `else`, or each case.
Nodes branches_of(const Definition& code, NodeId id);
// The list of its statements.
NodeId body_of(const Definition& code, NodeId branch);
// An `else` or a default.
bool is_last_resort(const Definition& code, NodeId branch);
// The values that lead to it: a case's labels, or what an `if` compares for equality.
Nodes labels_in(const Definition& code, NodeId branch);

}  // namespace cognate::port
