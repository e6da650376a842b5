// A small network that weighs rows of evidence, and gives the log-odds that each is a match.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "models/files/tensor_file.h"
#include "models/files/training_plan.h"

namespace cognate::models {

struct ScorerExamples {
  std::size_t columns = 0;
  std::vector<float> rows;
  std::vector<float> labels;   // 0 or 1
  std::vector<float> weights;  // how often each row is drawn, relatively
  double noise = 0.7;          // added in training, in standard deviations of each column
};

class Scorer {
 public:
  virtual ~Scorer() = default;
  // Runs on the calling thread alone, and many threads may call it.
  virtual void score(std::span<const float> rows, std::span<float> log_odds) const = 0;
};

// One file can hold several scorers, each under its own prefix.
struct ScorerApi {
  static constexpr const char* kSymbol = "cognate_scorer";

  std::unique_ptr<Scorer> (*load)(const TensorFile& weights, const std::string& prefix,
                                  std::size_t columns);
  void (*train)(const ScorerExamples& examples, const TrainingPlan& plan, const std::string& prefix,
                TensorFile& weights);
};

}  // namespace cognate::models
