// What the graph network shares with its rivals: the vocabulary, the batches and the loss.
#pragma once

#include <torch/torch.h>

#include <functional>
#include <memory>
#include <span>

#include "models/files/graph_network.h"
#include "models/networks/training_loop.h"

namespace cognate::models {

class GraphLearner : public torch::nn::Module {
 public:
  // [graphs, classes]
  virtual torch::Tensor scores(std::span<const Graph> graphs) const = 0;
  // The hidden layers' weights, which Muon trains.
  virtual std::vector<torch::Tensor> matrices() const { return {}; }
};

// The tokens that most graphs have, as they are drawn.
std::vector<std::uint32_t> common_tokens(const std::vector<GraphExample>& examples);

// Calls `before_step` with the number of steps done.
Metadata fit(GraphLearner& learner, const std::vector<GraphExample>& examples,
             const TrainingPlan& plan, const std::function<void(std::int64_t)>& before_step);

struct Marks {
  double loss = 0;  // the mean
  std::size_t right = 0;
};
Marks mark(GraphLearner& learner, const std::vector<GraphExample>& examples);

struct GraphDesign {
  bool attends = true;  // else a node hears the plain sum of its messages
  bool published = false;
};
std::unique_ptr<GraphLearner> graph_learner(const std::vector<std::uint32_t>& vocabulary,
                                            std::int64_t classes, GraphDesign design);

}  // namespace cognate::models
