// The one training loop: RAdam with decoupled weight decay, a schedule that ends with the steps or
// the time budget, checkpoints and progress.
#pragma once

#include <torch/torch.h>

#include <functional>
#include <random>

#include "models/files/tensor_file.h"
#include "models/files/training_plan.h"

namespace cognate::models {

// Draws a batch and returns its loss. The generator is seeded for each step, so that a resumed run
// sees the batches that it would have seen.
using BatchLoss = std::function<torch::Tensor(std::mt19937_64& random)>;

// Call before making the module, whose first weights come from the seed. Returns the device.
torch::Device start_training(const TrainingPlan& plan);

// Leaves the module in evaluation mode, and returns the trainer's settings for its weights file.
Metadata run_training(torch::nn::Module& module, const TrainingPlan& plan, const BatchLoss& loss);

// For a trainer that takes its batches in order. Muon, rather than RAdam, updates `matrices`.
Metadata run_training(torch::nn::Module& module, const TrainingPlan& plan,
                      const std::vector<torch::Tensor>& matrices,
                      const std::function<torch::Tensor(const TrainingProgress&)>& loss);

}  // namespace cognate::models
