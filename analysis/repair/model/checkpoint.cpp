#include "analysis/repair/model/checkpoint.h"

#include "analysis/generation/hub.h"
#include "analysis/workspace/disk.h"
#include "models/files/library.h"
#include "support/error.h"

namespace cognate::repair {
namespace {

namespace fs = std::filesystem;
using generation::kConfig;
using generation::kTokenizer;

models::LanguageModelShape shape_in(const fs::path& folder) {
  return models::LanguageModelShape::parse(workspace::read_utf8(folder / kConfig),
                                           folder / kConfig);
}

Tokenizer tokenizer_in(const fs::path& folder) {
  return Tokenizer::parse(workspace::read_utf8(folder / kTokenizer), folder / kTokenizer);
}

}  // namespace

Checkpoint::Checkpoint(const fs::path& folder, const models::LanguageModelApi::Running& running)
    : shape(shape_in(folder)), tokenizer(tokenizer_in(folder)) {
  if (std::cmp_greater(tokenizer.size(), shape.vocabulary))
    throw Error((folder / kTokenizer).string() + " has more tokens than the model");
  std::optional<models::TensorFile> weights;
  for (const std::string& name : generation::weights_files(folder)) {
    auto shard = models::TensorFile::read_foreign(folder / name);
    if (weights) {
      weights->arrays.merge(shard.arrays);
    } else {
      weights = std::move(shard);
    }
  }
  network = models::load_api<models::LanguageModelApi>().load(shape, *weights, running);
}

}  // namespace cognate::repair
