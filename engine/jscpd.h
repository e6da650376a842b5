// Cognate's settings for those of a `.jscpd.json`.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace cognate::engine {

struct ConvertedSettings {
  std::string toml;
  std::vector<std::string> dropped;  // the keys and patterns that have no like
};

// Throws Error, naming the file, if it is not what jscpd reads.
ConvertedSettings settings_from_jscpd(const std::filesystem::path& file);

}  // namespace cognate::engine
