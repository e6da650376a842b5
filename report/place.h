// Places in text for people.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "analysis/workspace/file.h"

namespace cognate::report {

// `path:line`, which terminals and editors turn into a link.
std::string location(const std::filesystem::path& path, std::uint32_t line);
// `path:line name`, coloured on a terminal.
std::string describe(const workspace::Place& place);

}  // namespace cognate::report
