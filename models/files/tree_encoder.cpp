#include "models/files/tree_encoder.h"

#include "models/files/example_file.h"

namespace cognate::models {
namespace {

constexpr auto kEachArray = [](auto& examples, auto visit) {
  visit("tokens", examples.trees.tokens);
  visit("to_parent", examples.trees.to_parent);
  visit("to_previous_use", examples.trees.to_previous_use);
  visit("tree_starts", examples.trees.starts);
  visit("languages", examples.languages);
  visit("group_starts", examples.group_starts);
  visit("topics", examples.topics);
  visit("folds", examples.folds);
};

}  // namespace

void Forest::append(const Forest& other, std::size_t tree) {
  const auto copy = [&](auto& to, const auto& from, std::ptrdiff_t per_node) {
    to.insert(to.end(), from.begin() + (other.starts[tree] * per_node),
              from.begin() + (other.starts[tree + 1] * per_node));
  };
  copy(tokens, other.tokens, kTokensPerNode);
  copy(to_parent, other.to_parent, 1);
  copy(to_previous_use, other.to_previous_use, 1);
  starts.push_back(static_cast<std::uint32_t>(to_parent.size()));
}

TreeExamples TreeExamples::read(const std::filesystem::path& path) {
  return examples_in<TreeExamples>(TensorFile::read(path, kContent), kEachArray);
}

void TreeExamples::write(const std::filesystem::path& path) const {
  write_examples(*this, path, kEachArray);
}

}  // namespace cognate::models
