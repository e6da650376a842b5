// The published experiment: are two contest programs, in different languages, solutions to the
// same problem? Problems are split 8:1:1 for training, tuning the threshold and scoring.
#pragma once

#include <map>

#include "models/files/tree_encoder.h"
#include "training/corpus.h"

namespace cognate::training {

models::TreeExamples make_contest_examples(const Corpus& corpus, const Context& context);

struct PairScores {
  double tuning_f1 = 0;
  double f1 = 0;
  std::map<std::string, double> f1_by_languages;
};

struct ContestReport {
  struct Encoder {
    PairScores alone;
    PairScores fused;  // with the lexical score
    PairScores joint;  // fused, after each program has been moved toward its nearest ones
  };

  std::size_t problems = 0;
  std::size_t pairs = 0;
  PairScores lexical;
  std::vector<Encoder> encoders;
};

// With as many negative pairs as positive ones, for each pair of languages.
ContestReport evaluate_contests(const Corpus& corpus,
                                const std::vector<const models::TreeEncoder*>& encoders,
                                const Context& context);

}  // namespace cognate::training
