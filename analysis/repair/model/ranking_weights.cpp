#include "analysis/repair/model/ranking_weights.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/pfr.hpp>

#include "models/files/library.h"

namespace cognate::repair {
namespace {

constexpr std::string_view kContent = "repair-ranking";

std::string feature_names() {
  return fmt::to_string(fmt::join(boost::pfr::names_as_array<Features>(), " "));
}

}  // namespace

std::filesystem::path companion_of(const std::filesystem::path& model, const std::string& part) {
  std::string name = (model.has_filename() ? model : model.parent_path()).string();
  if (model.extension() == ".safetensors") name.resize(name.rfind('.'));
  const std::filesystem::path own = name + "-" + part + ".safetensors";
  return std::filesystem::exists(own) ? own : models::installed_weights_path("repair-" + part);
}

RankingWeights ranking_weights_for(const std::filesystem::path& model) {
  const auto file = models::TensorFile::read(companion_of(model, "ranking"), kContent);
  const std::vector<float> stored = file.get<float>("weights");
  RankingWeights weights{};
  if (!feature_names().starts_with(file.setting("features")) || stored.size() > weights.size())
    file.refuse("it weighs other features than this release has");
  std::ranges::copy(stored, weights.begin());
  return weights;
}

models::TensorFile ranking_file(const RankingWeights& weights) {
  models::TensorFile file(kContent);
  file.metadata["features"] = feature_names();
  file.metadata["tree_version"] = std::to_string(syntax::kTreeVersion);
  file.put("weights", std::vector(weights.begin(), weights.end()));
  return file;
}

}  // namespace cognate::repair
