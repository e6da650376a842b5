// The network that sums up a function in one sentence. Two encoders read the function's tree, an
// LSTM in pre-order and a Tree-LSTM from the leaves up; an LSTM decoder attends to both, and at
// each step either says a word of its own or copies one from the code.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "models/decoding/beam_search.h"
#include "models/files/tensor_file.h"
#include "models/files/training_plan.h"

namespace cognate::models {

// Words are numbered. The network can say the first `kSpokenWords` and has learned the meaning of
// the first `kKnownWords`; it tells the others apart, and can copy them.
inline constexpr Token kNoWord = 0;  // also ends a sentence
inline constexpr Token kUnknownWord = 1;
inline constexpr Token kSpokenWords = 2560;
inline constexpr Token kKnownWords = 4608;

// One node of a tree in pre-order.
struct WordNode {
  static constexpr std::uint8_t kKinds = 64;
  static constexpr std::uint8_t kOwnerName = 62;  // the two kinds that the published form lacks
  static constexpr std::uint8_t kOwnName = 63;
  static constexpr std::uint8_t kPlaces = 64;
  static constexpr std::uint8_t kDepths = 10;

  Token word = kNoWord;
  std::uint8_t kind = 0;
  std::uint8_t place = 0;  // its role, or its position within a name
  std::uint8_t depth = 0;
};

inline constexpr std::size_t kMaxWordNodes = 80;
inline constexpr std::size_t kMaxSentenceWords = 19;

struct CommentExamples {
  static constexpr const char* kContent = "comment-examples";

  Metadata metadata;
  std::vector<std::uint8_t> spellings;  // of the words in order, a line each
  // By node.
  std::vector<Token> words;
  std::vector<std::uint8_t> kinds, places, depths;
  std::vector<Token> sentences;
  // By example.
  std::vector<std::int32_t> tree_ends, sentence_ends;
  std::vector<float> weights;  // how often it is drawn, relatively

  std::size_t size() const { return weights.size(); }
  std::vector<WordNode> tree(std::size_t example) const;
  std::span<const Token> sentence(std::size_t example) const;
  void add(std::span<const WordNode> tree, std::span<const Token> sentence, float weight);

  static CommentExamples read(const std::filesystem::path& path);
  void write(const std::filesystem::path& path) const;
};

struct CommentDesign {
  bool sequence_encoder = true;
  bool tree_encoder = true;
  bool published = false;  // no copying, and neither the function's name nor its class's
};

class CommentNetwork {
 public:
  virtual ~CommentNetwork() = default;
  // The decoder's token `kSpokenWords + i` is the word of node i. It runs on the calling thread
  // alone, and many threads may have one.
  virtual std::unique_ptr<Decoder> read(std::span<const WordNode> tree) const = 0;
};

struct CommentNetworkApi {
  static constexpr const char* kSymbol = "cognate_comment_network";
  static constexpr const char* kContent = "comments";

  std::unique_ptr<CommentNetwork> (*load)(const TensorFile& weights, Device device);
  TensorFile (*train)(const CommentExamples& examples, const CommentDesign& design,
                      const TrainingPlan& plan);
};

}  // namespace cognate::models
