// The differences between twins that a change brought in.
#pragma once

#include <vector>

#include "analysis/drift/differences/audit.h"

namespace cognate::drift {

// The findings of `now` that `before` does not account for. Lines may move in between.
std::vector<Finding> introduced(std::vector<Finding> now, const std::vector<Finding>& before);

}  // namespace cognate::drift
