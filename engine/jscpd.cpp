#include "engine/jscpd.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "analysis/workspace/disk.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::engine {
namespace {

using Json = nlohmann::json;

// The two tools' defaults, 22 nodes and 50 tokens, find copies of about one size.
constexpr double kNodesPerToken = 22.0 / 50;

// jscpd takes a list, or one string with commas.
std::vector<std::string> list_in(const Json& value) {
  if (!value.is_string()) return value.get<std::vector<std::string>>();
  const auto& text = value.get_ref<const std::string&>();
  if (contains(text, "{")) return {text};
  std::vector<std::string> list;
  for (const std::string_view part : split(text, ",")) list.emplace_back(trim(part));
  return list;
}

}  // namespace

ConvertedSettings settings_from_jscpd(const std::filesystem::path& file) try {
  ConvertedSettings converted;
  std::string tables;
  const auto document = Json::parse(workspace::read_utf8(file)).get<Json::object_t>();
  for (const auto& [key, value] : document) {
    if (key == "ignore") {
      // A string of JSON's is one of TOML's too.
      std::vector<std::string> quoted;
      for (std::string pattern : list_in(value)) {
        if (pattern.starts_with("./")) pattern.erase(0, 1);
        (contains(pattern, "{") ? converted.dropped : quoted).push_back(Json(pattern).dump());
      }
      converted.toml += fmt::format("exclude = [{}]\n", fmt::join(quoted, ", "));
    } else if (key == "minTokens") {
      const double nodes = std::clamp(value.get<double>() * kNodesPerToken, 10.0, 100'000.0);
      tables += fmt::format("\n[clones]\nmin_nodes = {}\n", std::lround(nodes));
    } else if (key == "gitignore") {
      if (!value.get<bool>()) tables += "\n[skip]\nignored = false\n";
    } else if (key != "$schema") {
      // `format` too: leaving a language out would hide its twins.
      converted.dropped.push_back(key);
    }
  }
  converted.toml += tables;
  return converted;
} catch (const Json::exception& error) {
  throw Error(fmt::format("{}: {}", workspace::display_path(file), error.what()));
}

}  // namespace cognate::engine
