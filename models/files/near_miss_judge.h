// The near-miss judge says whether one function is an edited copy of another. It is a hierarchical
// Bi-LSTM with attention: tokens make a statement's vector, and statements a function's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "models/files/tensor_file.h"
#include "models/files/training_plan.h"

namespace cognate::models {

// Pairs of functions. No function or statement is empty.
struct FunctionPairs {
  static constexpr std::size_t kEvidence = 8;

  std::vector<std::uint32_t> tokens;               // hashes
  std::vector<std::uint32_t> statement_starts{0};  // into the tokens, then the end
  // Into the statements, then the end. Functions 2i and 2i + 1 are pair i.
  std::vector<std::uint32_t> function_starts{0};
  std::vector<float> evidence;  // for each pair, what lining up its statements showed

  std::size_t size() const { return function_starts.size() / 2; }
  void append(const FunctionPairs& other, std::size_t pair);
};

struct NearMissExamples {
  static constexpr std::string_view kContent = "near-miss-examples";

  FunctionPairs pairs;
  std::vector<float> labels;           // 1 for a copy
  std::vector<std::uint8_t> held_out;  // 1 if only for scoring
  Metadata metadata;

  static NearMissExamples read(const std::filesystem::path& path);
  void write(const std::filesystem::path& path) const;
};

struct NearMissSettings {
  int token_width = 24;
  int hidden_width = 24;  // of each direction
  bool evidence = true;   // if not, the two vectors alone decide
  int pairs_per_batch = 96;

  static NearMissSettings published() { return {100, 300, false}; }
};

struct Judgement {
  std::vector<float> probabilities;  // for each pair
  std::vector<float> attention;      // for each statement; a function's sum to 1
};

class NearMissJudge {
 public:
  virtual ~NearMissJudge() = default;
  // Runs on the calling thread alone, and many threads may call it.
  virtual Judgement judge(const FunctionPairs& pairs) const = 0;
};

struct NearMissApi {
  static constexpr const char* kSymbol = "cognate_near_miss_judge";
  static constexpr std::string_view kContent = "near-miss-judge";

  std::unique_ptr<NearMissJudge> (*load)(const TensorFile& weights, Device device);
  TensorFile (*train)(const NearMissExamples& examples, const NearMissSettings& settings,
                      const TrainingPlan& plan);
};

}  // namespace cognate::models
