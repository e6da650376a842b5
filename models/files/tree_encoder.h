// The tree encoder turns a function into a unit vector, so that ports of one function lie close
// together. It is a tree convolution trained with an N-pair loss (CTCNN).
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "models/files/tensor_file.h"
#include "models/files/training_plan.h"

namespace cognate::models {

// Trees in pre-order, one after another.
struct Forest {
  // A node's tokens are hashes, 0 for none: its kind, its operator or number, then parts of its
  // name.
  static constexpr std::size_t kTokensPerNode = 5;
  static constexpr std::size_t kFirstWord = 2;

  std::vector<std::uint32_t> tokens;
  // How many nodes back its parent lies, and the previous use of the same variable; 0 for none.
  std::vector<std::uint32_t> to_parent;
  std::vector<std::uint32_t> to_previous_use;
  std::vector<std::uint32_t> starts{0};  // of each tree, then the end of the last

  std::size_t size() const { return starts.size() - 1; }
  void append(const Forest& other, std::size_t tree);
};

// Groups of trees that do the same job. Neighbouring groups should be easy to confuse.
struct TreeExamples {
  static constexpr std::string_view kContent = "tree-examples";

  Forest trees;
  std::vector<std::uint32_t> languages;        // of each tree
  std::vector<std::uint32_t> group_starts{0};  // into the trees, then the end
  std::vector<std::uint32_t> topics;           // groups of one topic are not each other's negatives
  std::vector<std::uint32_t> folds;            // of each group; 0 is never held out
  Metadata metadata;

  // Makes a group of the trees that were added since the last one.
  void end_group(std::uint32_t topic, std::uint32_t fold) {
    group_starts.push_back(static_cast<std::uint32_t>(trees.size()));
    topics.push_back(topic);
    folds.push_back(fold);
  }

  static TreeExamples read(const std::filesystem::path& path);
  void write(const std::filesystem::path& path) const;
};

struct TreeEncoderSettings {
  int width = 64;
  int layers = 2;
  int output_width = 64;
  int vocabulary = 8192;
  bool variable_links = true;  // a variable's node also sees where it is used before and after
  bool mean_pooling = true;    // beside max-pooling
  bool shared_tokens = true;   // if not, each language has its own kinds and operators
  bool contrastive = true;     // if not, each pair is classified on its own
  double hidden_words =
      0.2;  // the share of identifier parts hidden in training; 1 abstracts them all
  double temperature = 0.07;
  double dropout = 0.1;
  int groups_per_batch = 96;
  int trees_per_group = 3;
  std::uint32_t held_out_fold = 0;
};

class TreeEncoder {
 public:
  virtual ~TreeEncoder() = default;
  virtual std::size_t width() const = 0;
  // One row for each tree. Runs on the calling thread alone, and many threads may call it.
  // `languages` matters only to an encoder trained without shared tokens.
  virtual std::vector<float> embed(const Forest& trees,
                                   const std::vector<std::uint32_t>& languages) const = 0;
};

struct TreeEncoderApi {
  static constexpr const char* kSymbol = "cognate_tree_encoder";
  static constexpr std::string_view kContent = "tree-encoder";

  std::unique_ptr<TreeEncoder> (*load)(const TensorFile& weights, Device device);
  TensorFile (*train)(const TreeExamples& examples, const TreeEncoderSettings& settings,
                      const TrainingPlan& plan);
};

}  // namespace cognate::models
