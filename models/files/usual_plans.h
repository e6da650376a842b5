// How each built-in model is trained, unless the user says otherwise.
#pragma once

#include "models/files/training_plan.h"

namespace cognate::models {

inline const TrainingPlan kEncoderPlan{.steps = 6000, .learning_rate = 6e-3, .weight_decay = 0.05};
inline const TrainingPlan kNearMissPlan{.steps = 2500, .learning_rate = 6e-3};
inline const TrainingPlan kAlgorithmsPlan{
    .steps = 6000, .learning_rate = 6e-3, .weight_decay = 0.05};
inline const TrainingPlan kCommentsPlan{.steps = 5000, .learning_rate = 3e-3, .weight_decay = 0.1};
inline const TrainingPlan kRepairPlan{.steps = 7200, .learning_rate = 4e-3, .weight_decay = 0.05};
inline const TrainingPlan kEditsPlan{.steps = 5000, .learning_rate = 6e-3, .weight_decay = 0.15};
inline constexpr double kRepairPretraining = 0.24;

}  // namespace cognate::models
