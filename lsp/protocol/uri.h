// `file:` URIs and paths.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace cognate::lsp {

// Nothing for other schemes, such as an editor's `untitled:` or `git:`.
std::optional<std::filesystem::path> path_of_uri(std::string_view uri);
// With symbolic links resolved, so that each file has one name.
std::optional<std::filesystem::path> real_path_of_uri(std::string_view uri);
std::string uri_of_path(const std::filesystem::path& path);

}  // namespace cognate::lsp
