#include "analysis/weights.h"

#include <algorithm>

#include "analysis/syntax/traits.h"
#include "analysis/syntax/tree.h"
#include "models/files/library.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate {

models::TensorFile read_weights(const std::filesystem::path& path, std::string_view content) {
  models::TensorFile file = models::TensorFile::read(path, content);
  if (file.integer("tree_version", 0, INT32_MAX) > syntax::kTreeVersion)
    throw Error(path.string() + " was trained on another version of the unified tree");
  return file;
}

models::TensorFile built_in_weights(std::string_view content) {
  return read_weights(models::weights_path(content), content);
}

ModelLanguages::ModelLanguages(const models::Metadata& metadata) {
  constexpr std::string_view kBeforeNames =
      "c cpp csharp go java javascript python rust typescript";
  const auto stored = metadata.find("languages");
  const auto names = split(stored == metadata.end() ? kBeforeNames : stored->second, " ");
  names_.assign(names.begin(), names.end());
}

ModelLanguages ModelLanguages::record(const std::set<syntax::Language>& seen,
                                      models::Metadata& metadata) {
  std::string& names = metadata["languages"] = "";
  for (const syntax::Language language : seen)
    names.append(names.empty() ? "" : " ").append(language_name(language));
  return ModelLanguages(metadata);
}

std::size_t ModelLanguages::slot_of(syntax::Language language) const {
  auto found = std::ranges::find(names_, language_name(language));
  if (found == names_.end()) found = std::ranges::find(names_, traits_of(language).resembles);
  if (found == names_.end()) {
    found = std::ranges::find_if(names_, [&](const std::string& name) {
      const auto known = syntax::language_named(name);
      return known && same_family(*known, language);
    });
  }
  return found == names_.end() ? 0 : found - names_.begin();
}

}  // namespace cognate
