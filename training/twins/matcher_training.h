// Trains the twin matcher's scorers, round by round, and gathers its term frequencies. Each family
// is embedded by an encoder that has not seen it, so that the encoder is trusted only as far as it
// deserves on users' code.
#pragma once

#include "models/files/training_plan.h"
#include "training/corpus.h"

namespace cognate::training {

// `encoders` were trained with different folds held out.
models::TensorFile train_matcher(const Corpus& corpus,
                                 const std::vector<models::TensorFile>& encoders,
                                 const models::TrainingPlan& plan, const Context& context);

}  // namespace cognate::training
