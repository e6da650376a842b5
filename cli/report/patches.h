// The report of `cognate fix`.
#pragma once

#include <string>
#include <vector>

#include "analysis/repair/patch.h"
#include "analysis/workspace/file.h"

namespace cognate::cli {

std::string patches_json(const workspace::File& file, const std::vector<repair::Patch>& patches);
// `applied` says that the first was written to the file.
std::string patches_text(const workspace::File& file, const std::vector<repair::Patch>& patches,
                         bool applied);

}  // namespace cognate::cli
