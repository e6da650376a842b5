// Cuts a command's JSON down to what an agent can use.
#pragma once

#include <string_view>

#include "analysis/context.h"
#include "mcp/protocol_error.h"

namespace cognate::mcp {

// Keeps that part of each list at the top. If any is cut, `totals` has their lengths, and
// `next_offset` tells where more follows.
void keep_page(Json& result, std::size_t offset, std::size_t limit);

// Gives a `body`, the code as it is on the disk, to each place that lies under this key.
void add_bodies(Json& result, std::string_view key, const Context& context);

// Drops the members of places that are empty.
void compact_places(Json& result);

}  // namespace cognate::mcp
