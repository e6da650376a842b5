#include "analysis/drift/intended.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "analysis/clones/baseline_file.h"
#include "analysis/text.h"
#include "analysis/workspace/disk.h"
#include "models/files/error.h"

namespace cognate::drift {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kSection = "intended";

std::string fingerprint_of(const workspace::FunctionRef& function) {
  return fmt::format("{:016x}", function.tree().fingerprint(function.function().node));
}

// The path and the name are for people who read the file.
Json describe(const workspace::FunctionRef& function, const std::filesystem::path& baseline) {
  const auto path =
      function.file->path.lexically_relative(workspace::normal_path(baseline).parent_path());
  return {{"path", valid_utf8(path.generic_string())},
          {"name", valid_utf8(function.name())},
          {"fingerprint", fingerprint_of(function)}};
}

}  // namespace

Intended::Intended(const std::filesystem::path& baseline) {
  const Json document = clones::read_baseline_document(baseline);
  try {
    for (const Json& mark : document.value(kSection, Json::array()).get<std::vector<Json>>()) {
      marks_.emplace(mark.at(0).at("fingerprint").get<std::string>(),
                     mark.at(1).at("fingerprint").get<std::string>());
    }
  } catch (const Json::exception&) {
    throw Error(fmt::format("{}: \"{}\" must list pairs of functions, each with a fingerprint",
                            workspace::display_path(baseline), kSection));
  }
}

bool Intended::contains(const workspace::FunctionRef& one,
                        const workspace::FunctionRef& other) const {
  if (marks_.empty()) return false;
  const std::string first = fingerprint_of(one);
  const std::string second = fingerprint_of(other);
  return marks_.contains({first, second}) || marks_.contains({second, first});
}

void mark_intended(const std::filesystem::path& baseline, const std::vector<FunctionPair>& pairs) {
  const Intended known(baseline);
  Json document = clones::read_baseline_document(baseline);
  for (const auto& [one, other] : pairs) {
    if (!known.contains(one, other))
      document[kSection].push_back(
          Json::array({describe(one, baseline), describe(other, baseline)}));
  }
  clones::write_baseline_document(baseline, document);
}

}  // namespace cognate::drift
