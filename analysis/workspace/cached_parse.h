// Parsing that remembers its results, since reading a tree back is far quicker than making it.
#pragma once

#include <string>

#include "analysis/syntax/parser.h"
#include "analysis/workspace/cache.h"

namespace cognate::workspace {

// The result of `syntax::parse`. `cache` may be null.
syntax::Tree cached_parse(std::string text, syntax::Dialect dialect, Cache* cache);

}  // namespace cognate::workspace
