// The graph network and the simpler classifiers that it is compared with, all trained the same way.
#pragma once

#include <cstdint>
#include <vector>

#include "models/files/graph_network.h"

namespace cognate::models {

enum class Contender : std::uint8_t {
  GraphNetwork,
  Published,
  WithoutAttention,
  TreeConvolution,
  TfIdf
};

struct GraphRivalsApi {
  static constexpr const char* kSymbol = "cognate_graph_rivals";

  // Trains for all of the plan's steps, goes back to the weights that did best on the watched
  // examples, and returns how many of `tests` those get right.
  std::size_t (*trial)(Contender contender, const GraphTrainingSet& training_set,
                       const std::vector<GraphExample>& tests, const TrainingPlan& plan);
};

}  // namespace cognate::models
