// The copies and the twins among some files.
#pragma once

#include <vector>

#include "analysis/clones/group.h"
#include "analysis/context.h"
#include "analysis/workspace/settings.h"

namespace cognate::engine {

// The most wasteful first. `kinds` is empty for all. Copies come in all three kinds or none, since
// an edit turns one into another.
std::vector<clones::CloneGroup> find_clones(const workspace::Files& files,
                                            const std::vector<clones::CloneKind>& kinds,
                                            const workspace::CopySettings& settings,
                                            const Context& context);

}  // namespace cognate::engine
