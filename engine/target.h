// A `FILE[:LINE]` argument.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

#include "engine/project.h"

namespace cognate::engine {

struct Target {
  std::filesystem::path path;
  std::optional<std::uint32_t> line;  // none for everything in the file

  bool is_folder() const;
};

// Also takes `FILE:LINE:COLUMN`, as compilers print it. A file may have a colon in its name.
Target parse_target(std::string_view argument);

// The innermost function at the line or, without a line, the file's only function. Throws Error
// if there is no such function.
workspace::FunctionRef load_function(const Target& target, const Context& context);

// The files of a folder, or the one file.
workspace::Workspace load_target(const Target& target, const ProjectFinder& projects,
                                 const Context& context);

}  // namespace cognate::engine
