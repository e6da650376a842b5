#include "models/files/comment_network.h"

#include <algorithm>

#include "models/files/example_file.h"

namespace cognate::models {
namespace {

constexpr auto kEachArray = [](auto& examples, auto visit) {
  visit("spellings", examples.spellings);
  visit("words", examples.words);
  visit("kinds", examples.kinds);
  visit("places", examples.places);
  visit("depths", examples.depths);
  visit("sentences", examples.sentences);
  visit("tree_ends", examples.tree_ends);
  visit("sentence_ends", examples.sentence_ends);
  visit("weights", examples.weights);
};

}  // namespace

std::vector<WordNode> CommentExamples::tree(std::size_t example) const {
  std::vector<WordNode> nodes;
  for (auto at = example == 0 ? 0 : tree_ends[example - 1]; at < tree_ends[example]; ++at) {
    nodes.push_back({words[at], kinds[at], places[at], depths[at]});
  }
  return nodes;
}

std::span<const Token> CommentExamples::sentence(std::size_t example) const {
  return {sentences.begin() + (example == 0 ? 0 : sentence_ends[example - 1]),
          sentences.begin() + sentence_ends[example]};
}

void CommentExamples::add(std::span<const WordNode> tree, std::span<const Token> sentence,
                          float weight) {
  for (const WordNode& node : tree) {
    words.push_back(node.word);
    kinds.push_back(node.kind);
    places.push_back(node.place);
    depths.push_back(node.depth);
  }
  std::ranges::copy(sentence, std::back_inserter(sentences));
  tree_ends.push_back(static_cast<std::int32_t>(words.size()));
  sentence_ends.push_back(static_cast<std::int32_t>(sentences.size()));
  weights.push_back(weight);
}

CommentExamples CommentExamples::read(const std::filesystem::path& path) {
  return examples_in<CommentExamples>(TensorFile::read(path, kContent), kEachArray);
}

void CommentExamples::write(const std::filesystem::path& path) const {
  write_examples(*this, path, kEachArray);
}

}  // namespace cognate::models
