// Loading for a caller that has its own way to get a file, such as from memory.
#pragma once

#include <functional>

#include "analysis/workspace/loader.h"

namespace cognate::workspace {

// `load_one` is called from any thread, once for each entry.
Workspace load(Listing listing, const Context& context,
               const std::function<Loaded(const Entry&)>& load_one);

}  // namespace cognate::workspace
