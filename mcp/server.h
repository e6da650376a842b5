// The Model Context Protocol on a pair of streams, one JSON-RPC message to a line. It speaks both
// the revisions that open with `initialize` and those in which each request names its revision.
#pragma once

#include <iosfwd>

#include "analysis/context.h"

namespace cognate::mcp {

// Serves the project of the working directory until the input ends. No request ends it.
void serve(std::istream& input, std::ostream& output, const Context& context);

}  // namespace cognate::mcp
