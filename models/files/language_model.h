// A decoder-only transformer in the layout of Llama and Qwen2, so that one piece of code runs the
// built-in repair model and checkpoints from a hub.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "models/decoding/beam_search.h"
#include "models/files/tensor_file.h"
#include "models/files/training_plan.h"

namespace cognate::models {

struct LanguageModelShape {
  std::int64_t vocabulary = 0;
  std::int64_t layers = 4;
  std::int64_t width = 256;
  std::int64_t hidden = 640;
  std::int64_t heads = 4;
  std::int64_t key_heads = 4;
  std::int64_t head_width = 64;
  double rope_base = 10000;
  double norm_epsilon = 1e-5;
  bool attention_bias = false;
  bool tied_embeddings = true;

  // As a checkpoint's config.json. Throws Error, naming `origin`, for any other architecture.
  static LanguageModelShape parse(std::string_view json, const std::string& origin);
  std::string json() const;
};

// Tokens need not stand where they are read: a line is written in the place of its gap.
struct Passage {
  Tokens tokens;
  std::vector<std::int32_t> positions;

  void append(std::span<const Token> more, std::int32_t first_position);
  std::int32_t next_position() const { return positions.empty() ? 0 : positions.back() + 1; }
};

// A prompt's keys and values, which every hypothesis of every decoder shares.
class Reading {
 public:
  virtual ~Reading() = default;
  // Writes what follows the prompt and `cue`, which is not empty. It must not outlive the model.
  virtual std::unique_ptr<Decoder> decoder(const Passage& cue) const = 0;
};

class LanguageModel {
 public:
  virtual ~LanguageModel() = default;
  // Many threads may call it.
  virtual std::unique_ptr<Reading> read(const Passage& prompt) const = 0;
};

// An example is code, in section 0, then sections that each see the code and themselves.
struct LanguageExamples {
  static constexpr const char* kContent = "repair-examples";

  struct Slot {
    std::uint32_t token : 12;
    std::uint32_t position : 12;
    std::uint32_t section : 6;
    std::uint32_t weight : 2;  // of predicting this token, in the loss
  };

  std::vector<std::uint32_t> slots;
  std::vector<std::uint32_t> ends;   // of each example, in `slots`
  std::vector<std::uint8_t> stages;  // 0 for pre-training, 1 for fine-tuning
  Metadata metadata;                 // with "config", and copied into the weights

  static LanguageExamples read(const std::filesystem::path& path);
  void write(const std::filesystem::path& path) const;
};

struct LanguageModelApi {
  static constexpr const char* kSymbol = "cognate_language_model";
  static constexpr const char* kContent = "repair";

  struct Running {
    Device device = Device::Auto;
    int threads = 1;
    bool exact = false;  // float32, even where bfloat16 is faster
  };

  std::unique_ptr<LanguageModel> (*load)(const LanguageModelShape& shape, const TensorFile& weights,
                                         const Running& running);
  // `pretraining` is the first stage's share of the run.
  TensorFile (*train)(const LanguageExamples& examples, double pretraining,
                      const TrainingPlan& plan);
};

}  // namespace cognate::models
