// What drift watches: named functions and, outside them, anonymous functions and the statements at
// the top of a file or a class.
#pragma once

#include <optional>
#include <vector>

#include "analysis/workspace/file.h"

namespace cognate::drift {

// In pre-order.
std::vector<workspace::FunctionRef> unnamed_units_in(const workspace::FilePtr& file);

// Its functions, and the fields and variables that are set to more than a constant, such as a
// builder's chain or a table of callbacks.
std::vector<workspace::FunctionRef> named_units_in(const workspace::FilePtr& file);
bool is_named_unit(const workspace::FunctionRef& unit);

// The innermost of those that holds all of `span`.
std::optional<workspace::FunctionRef> unit_around(const std::vector<workspace::FunctionRef>& units,
                                                  syntax::Span span);

// Tells a unit from its neighbours while its body changes, as `it("adds")` or `LIMIT` does.
std::uint64_t label_of(const workspace::FunctionRef& unit);

}  // namespace cognate::drift
