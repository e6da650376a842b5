// Which language a file of a project is in.
#pragma once

#include <filesystem>
#include <optional>

#include "analysis/workspace/settings.h"

namespace cognate::workspace {

// By the settings' `extensions`, else by its own; a file without one is opened for its `#!` line.
std::optional<syntax::Dialect> dialect_of_file(const std::filesystem::path& file,
                                               const Settings& settings = {});

}  // namespace cognate::workspace
