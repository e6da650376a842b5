// How long and where a network trains. The same for every model.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>

#include "models/files/device.h"

namespace cognate::models {

struct TrainingProgress {
  std::int64_t step = 0;
  double done = 0;  // from 0 to 1
  double loss = 0;  // the mean since the last report
  double seconds = 0;
};

struct TrainingPlan {
  // Training ends after `steps`, or sooner if there is a budget and it runs out. The learning
  // rate falls toward whichever end is nearer.
  std::int64_t steps = 1000;
  double budget_seconds = 0;
  double learning_rate = 1e-3;
  double weight_decay = 0.01;
  std::uint64_t seed = 1;
  Device device = Device::Auto;
  int threads = 1;
  // If set, written every minute, resumed from if it exists, and removed at the end.
  std::filesystem::path checkpoint;
  std::function<void(const TrainingProgress&)> on_progress;
};

}  // namespace cognate::models
