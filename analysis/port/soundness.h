// What must hold of a definition after any edit, whichever way the edit was made.
#pragma once

#include "analysis/port/porting.h"

namespace cognate::port {

// The target as the edits leave it. Declines unless it parses as well as before, its variables are
// in scope, declared once and free to be assigned, and it loses no comment that `original` lacked.
workspace::FunctionRef checked_result(const workspace::FunctionRef& target,
                                      const workspace::Edits& edits, const Change& change);

}  // namespace cognate::port
