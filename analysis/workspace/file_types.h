// Which language a file of a project is in.
#pragma once

#include <filesystem>
#include <optional>

#include "analysis/workspace/file.h"
#include "analysis/workspace/settings.h"

namespace cognate::workspace {

// By the settings' `extensions`, else by its own.
std::optional<syntax::Dialect> dialect_by_name(const std::filesystem::path& file,
                                               const Settings& settings);
// A file without an extension is also opened for its `#!` line.
std::optional<syntax::Dialect> dialect_of_file(const std::filesystem::path& file,
                                               const Settings& settings);
// The same by its project's settings, for a text that the disk need not have.
std::optional<syntax::Dialect> dialect_of_text(const std::filesystem::path& file,
                                               std::string_view text);

// As much of its project's settings as it takes to read one file. Settings that are broken count as
// none, since whatever reads the whole project reports them.
Settings file_settings(const std::filesystem::path& file);

// Whether code that was in `earlier`, which may be gone, could have moved to `file` as it is.
bool may_hold_code_of(const File& file, const std::filesystem::path& earlier);

}  // namespace cognate::workspace
