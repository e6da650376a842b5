// The part of a large project that a quick answer about one file draws on.
#pragma once

#include "analysis/workspace/file.h"

namespace cognate::engine {

// Those whose paths begin most like this one, the nearest first.
workspace::Files files_nearest(const std::filesystem::path& path, workspace::Files files,
                               std::size_t most);

}  // namespace cognate::engine
