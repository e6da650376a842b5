// The baseline as versioned JSON, with paths relative to the file. Each feature keeps one section
// of it, and leaves the others as they are. Errors name the file.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

#include "analysis/clones/baseline.h"

namespace cognate::clones {

// The whole file, or a new empty one if there is none.
nlohmann::ordered_json read_baseline_document(const std::filesystem::path& file);
void write_baseline_document(const std::filesystem::path& file,
                             const nlohmann::ordered_json& document);

// Its `clones` section.
Baseline read_baseline(const std::filesystem::path& file);
void write_baseline(const std::filesystem::path& file, const Baseline& baseline);

}  // namespace cognate::clones
