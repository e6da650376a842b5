// Changes that only work together are made together or not at all: a new signature and its callers,
// and a constant and the function that changed with it.
#pragma once

#include <span>

#include "analysis/port/porting.h"

namespace cognate::port {

// Leaves each that needs one that is left, or that would break code in `files`.
void settle(std::span<Ported* const> all, const workspace::Files& files);

}  // namespace cognate::port
