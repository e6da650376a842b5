// Imports for the names that some tool's output calls unknown, in languages without Clang.
#pragma once

#include "analysis/repair/locating/project_files.h"
#include "analysis/repair/patch.h"

namespace cognate::repair {

// For the lines of `mendable` that the output points at: as the project's other files import the
// name, and as synonyms/imports.toml does. None is checked.
std::vector<Patch> import_patches(const ProjectFiles& project, const workspace::Files& mendable,
                                  std::string_view output);

}  // namespace cognate::repair
