// Source files in languages that Cognate does not read.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace cognate::workspace {

// Its name for people, such as "Ruby". A file without an extension is opened to look for `#!`.
std::optional<std::string_view> other_language_of(const std::filesystem::path& file);

}  // namespace cognate::workspace
