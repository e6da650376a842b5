// The report of `cognate fix`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/repair/patch.h"
#include "analysis/workspace/file.h"

namespace cognate::report {

// `applied` is the number, from 1, of the patch that was written to the file.
std::string patches_json(const workspace::File& file, const std::vector<repair::Patch>& patches,
                         std::optional<std::size_t> applied);
std::string patches_text(const workspace::File& file, const std::vector<repair::Patch>& patches,
                         std::optional<std::size_t> applied);

}  // namespace cognate::report
