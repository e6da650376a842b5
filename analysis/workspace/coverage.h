// What a result looked at. "Nothing found" must mean "I looked", so what was not read is counted,
// and a gate that read nothing fails.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "analysis/workspace/loader.h"

namespace cognate::workspace {

// Says where the grammar could not follow the file, if anywhere.
std::optional<Skipped> misread_part(const File& file);
// What was skipped, and the files that were read only in part, in path order.
std::vector<Skipped> left_out_of(const Workspace& workspace);

// Such as "140 files in Ruby, PHP and 3 more were not read"; empty if there are none.
std::string unknown_languages_in(const std::vector<Skipped>& left_out);

// Throws Error if one does not exist.
void require_ports(const std::vector<std::filesystem::path>& ports);
// For a gate. Throws Error if no file was read in one of the ports, or none outside them.
void require_source(const Workspace& workspace, const Settings& settings);
// Loads only as much as `require_source` needs.
Workspace sample(Listing listing, const Settings& settings, const Context& context);

// Throws Error if the file ends before that line.
void require_line(const File& file, std::uint32_t line);

}  // namespace cognate::workspace
