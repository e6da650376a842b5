#include "analysis/weights.h"

#include "analysis/syntax/tree.h"
#include "models/files/library.h"
#include "support/error.h"

namespace cognate {

models::TensorFile read_weights(const std::filesystem::path& path, std::string_view content) {
  models::TensorFile file = models::TensorFile::read(path, content);
  if (file.integer("tree_version", 1, INT32_MAX) != syntax::kTreeVersion)
    throw Error(path.string() + " was trained on another version of the unified tree");
  return file;
}

models::TensorFile built_in_weights(std::string_view content) {
  return read_weights(models::weights_path(content), content);
}

}  // namespace cognate
