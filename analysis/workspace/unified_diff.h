// Edits of a file's bytes as a unified diff. It has no `diff --git` header, with which `git apply`
// would take the path from the top of the repository, and skip it in a subfolder.
#pragma once

#include "analysis/workspace/edit.h"

namespace cognate::workspace {

std::string unified_diff(const std::filesystem::path& name, std::string_view before,
                         const Edits& edits);

}  // namespace cognate::workspace
