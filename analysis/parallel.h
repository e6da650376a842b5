// A parallel loop with progress and cancellation, which keeps TBB's headers out of its callers.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "analysis/context.h"

namespace cognate {

// Calls `work` once for each index below `count`, in no particular order. Rethrows what it throws.
void for_each_index(std::size_t count, std::string_view stage, const Context& context,
                    const std::function<void(std::size_t)>& work);

}  // namespace cognate
