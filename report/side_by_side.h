// Two functions in two columns of text, with corresponding lines level.
#pragma once

#include <string>

#include "analysis/clones/compare.h"

namespace cognate::report {

std::string side_by_side(const workspace::FunctionRef& left, const workspace::FunctionRef& right,
                         const clones::Comparison& comparison);

}  // namespace cognate::report
