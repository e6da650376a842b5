// The words that code has for people: those of its errors, assertions and logs.
#pragma once

#include <set>

#include "analysis/workspace/file.h"

namespace cognate::drift {

// Each is a whole argument, with whatever is joined to or formatted into its string.
std::set<syntax::NodeId> messages_in(const workspace::FunctionRef& function);

}  // namespace cognate::drift
