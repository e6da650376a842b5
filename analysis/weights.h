// Reading the weights of a network that learned from unified trees.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/syntax/language.h"
#include "models/files/tensor_file.h"

namespace cognate {

// Throws Error, naming the file, if it is damaged, does not hold `content`, or was trained on
// a later version of the tree. An earlier one will do, as kinds and roles keep their numbers.
models::TensorFile read_weights(const std::filesystem::path& path, std::string_view content);
models::TensorFile built_in_weights(std::string_view content);

// The languages that a model learned, numbered as its weights or examples name them.
class ModelLanguages {
 public:
  explicit ModelLanguages(const models::Metadata& metadata);
  // Names the languages of a set of examples in its metadata.
  static ModelLanguages record(const std::set<syntax::Language>& seen, models::Metadata& metadata);

  std::size_t size() const { return names_.size(); }
  const std::string& name_at(std::size_t slot) const { return names_.at(slot); }
  // A language that the model never saw is taken for the one that it `resembles`, else for another
  // of its family, else for the model's first.
  std::size_t slot_of(syntax::Language language) const;

 private:
  std::vector<std::string> names_;
};

}  // namespace cognate
