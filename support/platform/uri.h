// Paths as URIs.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace cognate::platform {

// A `file:` URI, or for a relative path a relative reference.
std::string uri_of_path(const std::filesystem::path& path);
// Nothing for other schemes, such as an editor's `untitled:` or `git:`. Editors differ in what they
// escape, so any character may stand for itself.
std::optional<std::filesystem::path> path_of_uri(std::string_view uri);

}  // namespace cognate::platform
