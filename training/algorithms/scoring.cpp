#include "training/algorithms/scoring.h"

#include <algorithm>

#include "analysis/parallel.h"

namespace cognate::training {

std::vector<Guess> guess(const algorithms::Classifier& classifier,
                         const std::vector<Sample>& samples, Split split, const Context& context) {
  std::vector<Guess> guesses;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    if (samples[index].split == split) guesses.push_back({index, samples[index].labels.front()});
  }
  const int skipped = classifier.classes().has_ordinary() ? 1 : 0;
  for_each_index(guesses.size(), "classifying", context, [&](std::size_t index) {
    Guess& guess = guesses[index];
    const Sample& sample = samples[guess.sample];
    const std::vector<float> odds =
        classifier.probabilities(classifier.judge({&sample.program, 1}).front(), sample.clues);
    guess.label = std::max_element(odds.begin() + skipped, odds.end()) - odds.begin();
    guess.probability = odds[guess.label];
    guess.right = guess.probability > 0 && std::ranges::count(sample.labels, guess.label) > 0;
  });
  return guesses;
}

}  // namespace cognate::training
