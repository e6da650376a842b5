// Where two twins differ in meaning, as `twins` and `compare` show it.
#pragma once

#include <string>

#include "analysis/workspace/file.h"
#include "report/json.h"

namespace cognate::report {

// A list of {"left_line", "right_line", "message"}.
Json differences_json(const workspace::FunctionRef& left, const workspace::FunctionRef& right);
// An indented line for each.
std::string differences_text(const workspace::FunctionRef& left,
                             const workspace::FunctionRef& right);

}  // namespace cognate::report
