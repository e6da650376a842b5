// A parallel loop with progress and cancellation, which keeps TBB's headers out of its callers.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string_view>

#include "analysis/context.h"

namespace cognate {

// Calls `work` once for each index below `count`, in no particular order. Rethrows what it throws.
void for_each_index(std::size_t count, std::string_view stage, const Context& context,
                    const std::function<void(std::size_t)>& work);

// The same for runs of at most `size` indices, which do not depend on the number of threads.
void for_each_batch(std::size_t count, std::size_t size, std::string_view stage,
                    const Context& context,
                    const std::function<void(std::size_t first, std::size_t count)>& work);

// At least `size` zeros of this thread's own, which the caller must leave as zeros.
std::span<float> scratch_zeros(std::size_t size);

}  // namespace cognate
