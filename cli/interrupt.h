// Turns Ctrl-C into a request to stop, for commands that have something to clean up.
#pragma once

#include <functional>

#include "analysis/context.h"

namespace cognate::cli {

// Runs `work` with a context that a signal cancels. Once it has unwound, the program ends by that
// signal.
int run_interruptibly(Context context, const std::function<int(const Context&)>& work);

}  // namespace cognate::cli
