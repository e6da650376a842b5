// What the `train` commands share. Each model adds its own `train NAME` command.
#pragma once

#include <filesystem>
#include <memory>

#include "cli/options.h"
#include "models/files/tensor_file.h"
#include "models/files/training_plan.h"

namespace cognate::cli {

struct TrainOptions {
  std::filesystem::path corpus = "corpus";
  std::filesystem::path output;
  models::TrainingPlan defaults;
  SharedOptions shared{.no_cache = true};

  // With progress on standard error, and a checkpoint beside the output.
  models::TrainingPlan plan() const;
  // Writes the weights, and says where.
  int finish(const models::TensorFile& weights) const;
};

void add_corpus_option(CLI::App& app, std::filesystem::path& corpus);

// Declares `--corpus`, `--output`, `--steps`, `--budget`, `--learning-rate`, `--seed`, `--device`
// and `--jobs`, starting from the model's own `defaults`.
std::shared_ptr<TrainOptions> add_train_options(CLI::App& app, models::TrainingPlan defaults);

}  // namespace cognate::cli
