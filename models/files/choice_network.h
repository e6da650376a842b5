// A network that takes one of several options, given a state. Both are described by hashed ids, and
// an option also by small measures. The edits of `fix` are runs of such choices.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "models/files/tensor_file.h"
#include "models/files/training_plan.h"

namespace cognate::models {

template <>
inline constexpr std::string_view kElementType<std::uint16_t> = "U16";

struct Choices {
  static constexpr std::size_t kIds = 1U << 15U;  // 0 stands for none
  static constexpr std::size_t kStateIds = 20;
  static constexpr std::size_t kOptionIds = 12;
  static constexpr std::size_t kMeasures = 48;

  std::vector<std::uint16_t> state_ids;
  std::vector<std::uint32_t> starts{0};  // of each choice's options, then the end
  std::vector<std::uint16_t> option_ids;
  std::vector<std::uint8_t> measures;

  std::size_t size() const { return starts.size() - 1; }
  // Adds a choice of `other` with those of its options, which count from its first.
  void append(const Choices& other, std::size_t choice, std::span<const std::uint32_t> options);
  void append(const Choices& other, std::size_t choice);
};

struct ChoiceExamples {
  static constexpr std::string_view kContent = "choice-examples";

  Choices choices;
  std::vector<std::uint32_t> taken;  // for each choice, counting from its first option
  // For each option: only one in so many of its kind was kept, since most are plainly wrong.
  std::vector<std::uint8_t> thinning;
  std::vector<std::uint8_t> tables;  // what made the ids and measures; the weights keep them
  Metadata metadata;

  void append(const ChoiceExamples& other, std::size_t choice);
  static ChoiceExamples read(const std::filesystem::path& path);
  void write(const std::filesystem::path& path) const;
};

class ChoiceNetwork {
 public:
  virtual ~ChoiceNetwork() = default;
  // Of each option. Runs on the calling thread alone, and many threads may call it.
  virtual std::vector<float> log_probabilities(const Choices& choices) const = 0;
};

struct ChoiceNetworkApi {
  static constexpr const char* kSymbol = "cognate_choice_network";
  static constexpr std::string_view kContent = "repair-edits";

  std::unique_ptr<ChoiceNetwork> (*load)(const TensorFile& weights);
  TensorFile (*train)(const ChoiceExamples& examples, const TrainingPlan& plan);
};

}  // namespace cognate::models
