// A `FILE[:LINE]` argument.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

#include "analysis/context.h"
#include "analysis/workspace/file.h"

namespace cognate::cli {

struct Target {
  std::filesystem::path path;
  std::optional<std::uint32_t> line;  // none for everything in the file
};

// Also takes `FILE:LINE:COLUMN`, as compilers print it. A file may have a colon in its name.
Target parse_target(std::string_view argument);

// The innermost function at the line or, without a line, the file's only function. Throws Error
// if there is no such function.
workspace::FunctionRef load_function(const Target& target, const Context& context);

}  // namespace cognate::cli
