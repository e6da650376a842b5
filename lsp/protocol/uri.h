// `file:` URIs and paths.
#pragma once

#include "support/platform/uri.h"

namespace cognate::lsp {

// Nothing for other schemes, such as an editor's `untitled:` or `git:`.
std::optional<std::filesystem::path> path_of_uri(std::string_view uri);
// With symbolic links resolved, so that each file has one name.
std::optional<std::filesystem::path> real_path_of_uri(std::string_view uri);
using platform::uri_of_path;

}  // namespace cognate::lsp
