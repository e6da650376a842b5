// The one score for every candidate: a weighted sum of what the model thinks of it, and of how
// likely people are to need that kind of change. `cognate train ranking` fits the weights.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "analysis/repair/candidates/habits.h"
#include "analysis/repair/candidates/line_edits.h"
#include "analysis/repair/model/writer.h"

namespace cognate::repair {

struct Evidence {
  float mending = models::kImpossible;  // log-probabilities under the two writers
  float filling = models::kImpossible;
  float editing = models::kImpossible;  // and under the edit network
  std::optional<EditKind> edit;         // if a tree edit gives it
  bool targeted = false;
  bool analogy = false;  // it is among the edit network's best
  bool foreign = false;
};

class Ranking {
 public:
  Ranking(const Gap& gap, const RankingWeights& weights, const Habits& habits);

  // `old` is the evidence for what is there now.
  Features features_of(const Line& line, const Evidence& evidence, const Evidence& old) const;
  // Log-odds, comparable between gaps.
  double score(const Features& features, bool targeted) const;

 private:
  Features change_to(const Line& line) const;
  void describe_replacement(const Lexemes& fresh, Features& features) const;

  RankingWeights weights_;
  Gap gap_;
  Line old_;
  const Habits& habits_;
  Habits::Fit old_fit_;
  std::map<std::string_view, int> uses_;  // of each local in the function
  std::map<Lexemes, bool> lines_;         // of the function, and whether each is beside the gap
};

}  // namespace cognate::repair
