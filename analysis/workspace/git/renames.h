// Which deleted file a new one was made from, whether or not git knows of either.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace cognate::workspace {

// For each added text, the index of a deleted one that shares half their lines. None is used twice.
std::vector<std::optional<std::size_t>> find_renames(const std::vector<std::string_view>& deleted,
                                                     const std::vector<std::string_view>& added);

}  // namespace cognate::workspace
