// The report of `cognate fix`.
#pragma once

#include <optional>
#include <string>

#include "engine/fixes.h"

namespace cognate::report {

// `applied` is the number, from 1, of the patch that was written to its file.
std::string patches_json(const engine::RepairResults& results, std::optional<std::size_t> applied);
std::string patches_text(const engine::RepairResults& results, std::optional<std::size_t> applied);

}  // namespace cognate::report
