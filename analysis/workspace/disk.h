// Paths, and reading and writing whole files. Errors name the path and the cause.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace cognate::workspace {

// Absolute, without `.`, `..` or a final slash. Links are kept, as users know paths by them.
std::filesystem::path normal_path(const std::filesystem::path& path);
// For two normal paths; a folder lies within itself.
bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder);
// Relative to the working directory when it lies under it.
std::string display_path(const std::filesystem::path& path);
// The nearest folder at or above `folder` that has an entry of that name.
std::optional<std::filesystem::path> nearest_holding(std::filesystem::path folder,
                                                     std::string_view name);

std::string read_bytes(const std::filesystem::path& path);
// Decoded, with U+FFFD for what is not UTF-8, as parsers of TOML and JSON demand.
std::string read_utf8(const std::filesystem::path& path);
// Leaves the old file whole if writing fails.
void write_atomically(const std::filesystem::path& path, std::string_view bytes);

}  // namespace cognate::workspace
