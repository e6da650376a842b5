// The experiment that the graph network was published with: telling which contest problem a C or
// C++ program solves, beside simpler classifiers and with each kind of edge removed.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "models/files/graph_rivals.h"
#include "training/corpus.h"

namespace cognate::training {

struct Entrant {
  std::string_view name;
  models::Contender contender = models::Contender::GraphNetwork;
  double learning_rate = 0.02;  // chosen on the problems kept for tuning
  std::optional<models::EdgeType> removed;
};

// The graph network, its four rivals, then its seven ablations.
std::vector<Entrant> entrants();

// Each problem's programs are dealt into five parts. A round trains on three, picks its weights on
// one and tests on one, so five rounds test every program once.
class Experiment {
 public:
  static constexpr int kRounds = 5;

  struct Score {
    std::size_t right = 0;
    std::size_t tested = 0;
  };

  // Takes the problems with the most C and C++ solutions. To tune on, it takes as many
  // again after those. Throws Error if there are too few.
  Experiment(const Corpus& corpus, std::size_t problems, bool tune, const Context& context);

  std::size_t programs() const { return programs_.size(); }
  Score run(const Entrant& entrant, int round, const models::TrainingPlan& plan) const;

 private:
  struct Program {
    models::Graph graph;
    std::int64_t problem = 0;
    int part = 0;
  };

  std::vector<Program> programs_;
};

}  // namespace cognate::training
