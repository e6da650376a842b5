// Trains the algorithm classifier: the built-in one from a corpus, or one for a user's own classes.
#pragma once

#include "analysis/workspace/walk.h"
#include "training/algorithms/scoring.h"

namespace cognate::training {

// What the built-in classifier learns from.
class TechniqueTrainer {
 public:
  TechniqueTrainer(const Corpus& corpus, const Context& context);

  // Weights from either have the most cautious threshold.
  models::GraphExamples examples() const;
  models::TensorFile train(const models::TrainingPlan& plan, bool published) const;
  // The lowest that is safe on the problems and libraries kept aside.
  void choose_threshold(models::TensorFile& weights, const Context& context) const;

 private:
  models::GraphTrainingSet training_set() const;

  std::vector<Sample> solutions_;
  std::vector<Sample> collections_;
  LibrarySamples library_;
  models::Metadata metadata_;
};

// A folder with one folder of source files for each class. A fifth of each class decides when
// training stops, and another fifth is kept to test on.
struct ClassFolders {
  std::vector<std::string> names;
  std::vector<Sample> samples;
  std::vector<workspace::Skipped> skipped;

  // Throws Error, naming the folder at fault.
  static ClassFolders read(const std::filesystem::path& root, const Context& context);
  models::TensorFile train(const models::TrainingPlan& plan, bool published) const;
};

}  // namespace cognate::training
