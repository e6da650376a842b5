// Tells code that a project's people wrote from what tools wrote or others supplied. A doubtful
// file counts as written by hand: reading too much is noisy, but skipping is silent.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

#include "analysis/workspace/settings.h"

namespace cognate::workspace {

enum class Authorship : std::uint8_t { Written, Generated, Minified, Vendored };

// From its name and the marker files in it.
Authorship authorship_of_folder(const std::filesystem::path& folder);
Authorship authorship_of_name(std::string_view file_name);
// From the notice at its top and the shape of its lines.
Authorship authorship_of_text(std::string_view text);
bool is_binary(std::string_view text);

// "generated", "minified" or "vendored" if the settings leave such code out.
std::optional<std::string_view> skip_reason(Authorship authorship, const SkipSettings& skip);

}  // namespace cognate::workspace
