// Replacements in a file's bytes as a unified diff. It has no `diff --git` header, with which
// `git apply` would take the path from the top of the repository, and skip it in a subfolder.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace cognate::workspace {

struct Replacement {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string bytes;
};

// The replacements are in order, and do not overlap.
std::string unified_diff(const std::filesystem::path& name, std::string_view before,
                         std::span<const Replacement> replacements);

}  // namespace cognate::workspace
