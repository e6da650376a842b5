// How a classifier does on samples that it was not trained on.
#pragma once

#include "analysis/algorithms/classifier.h"
#include "training/algorithms/samples.h"

namespace cognate::training {

// The likeliest class for one sample, leaving ordinary code aside.
struct Guess {
  std::size_t sample = 0;
  std::size_t truth = 0;  // the sample's first label
  std::size_t label = 0;
  float probability = 0;
  bool right = false;  // whether it is any of the sample's labels

  bool is_shown(int threshold_percent) const { return 100 * probability >= threshold_percent; }
};

std::vector<Guess> guess(const algorithms::Classifier& classifier,
                         const std::vector<Sample>& samples, Split split, const Context& context);

}  // namespace cognate::training
