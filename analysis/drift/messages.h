// The words that code has for people: those of its errors, assertions and logs.
#pragma once

#include <set>

#include "analysis/workspace/file.h"

namespace cognate::drift {

// Each is a whole argument, with whatever is joined to or formatted into its string.
std::set<syntax::NodeId> messages_in(const workspace::FunctionRef& function);

// Whether the statement prints or logs, and does nothing else.
bool only_reports(const syntax::Tree& tree, syntax::NodeId statement);

}  // namespace cognate::drift
