#include "models/files/graph_rivals.h"

#include <cmath>
#include <limits>
#include <map>

#include "models/networks/graph_learner.h"
#include "models/networks/tensors.h"
#include "models/networks/tree_network.h"

namespace cognate::models {
namespace {

using torch::Tensor;

constexpr int kStepsPerCheck = 50;
// Both rivals classify a vector of unit length, whose scores would otherwise grow too slowly.
constexpr double kScoreScale = 10;

// The tree encoder's network, on the graph's syntax alone.
class TreeConvolution : public GraphLearner {
 public:
  TreeConvolution(const std::vector<std::uint32_t>& vocabulary, std::int64_t classes)
      : encoder_(register_module(
            "encoder", std::make_shared<TreeNetwork>(TreeEncoderSettings{.variable_links = false},
                                                     vocabulary))),
        classes_(register_module("classes",
                                 torch::nn::Linear(encoder_->settings().output_width, classes))) {
    torch::nn::init::normal_(encoder_->named_parameters()["tokens"], 0, 0.15);
  }

  Tensor scores(std::span<const Graph> graphs) const override {
    Forest trees;
    for (const Graph& graph : graphs) {
      const std::size_t first = trees.to_parent.size();
      for (const Graph::Tokens& tokens : graph.nodes) {
        // A convolution sees the parent, the position and the shapes by itself.
        trees.tokens.insert(trees.tokens.end(),
                            {tokens[0], tokens[1], tokens[3], tokens[6], tokens[7]});
      }
      trees.to_parent.resize(first + graph.nodes.size());
      for (const auto& [from, to, type] : graph.edges) {
        if (type == EdgeType::Syntax || type == EdgeType::Operand) {
          trees.to_parent[first + to] = to - from;
        }
      }
      trees.starts.push_back(trees.to_parent.size());
    }
    const auto precision =
        is_training() ? training_precision(classes_->weight.device()) : torch::kFloat;
    return torch::linear(kScoreScale * encoder_->forward(trees, {}, precision), classes_->weight,
                         classes_->bias);
  }

 private:
  std::shared_ptr<TreeNetwork> encoder_;
  torch::nn::Linear classes_;
};

// Logistic regression on the TF-IDF of the nodes' tokens.
class TfIdf : public GraphLearner {
 public:
  TfIdf(const std::vector<std::uint32_t>& vocabulary, const GraphTrainingSet& training_set)
      : weights_(register_parameter("weights",
                                    torch::zeros({std::ssize(vocabulary), training_set.classes}))),
        idfs_(vocabulary.size()) {
    for (const std::uint32_t token : vocabulary) rows_.emplace(token, rows_.size());
    for (const GraphExample& example : training_set.examples) {
      for (const auto& [row, count] : counts_in(*example.graph)) ++idfs_[row];
    }
    for (float& idf : idfs_) idf = 1 + std::log(training_set.examples.size() / idf);
  }

  Tensor scores(std::span<const Graph> graphs) const override {
    Tensor features = torch::zeros({std::ssize(graphs), weights_.size(0)});
    auto cells = features.accessor<float, 2>();
    for (std::int64_t index = 0; index < std::ssize(graphs); ++index) {
      for (const auto& [row, count] : counts_in(graphs[index])) {
        cells[index][row] = (1 + std::log(count)) * idfs_[row];
      }
    }
    features = features / features.norm(2, 1, /*keepdim=*/true).clamp_min(1e-6);
    return kScoreScale * features.to(weights_.device()).mm(weights_);
  }

 private:
  std::map<std::int64_t, float> counts_in(const Graph& graph) const {
    std::map<std::int64_t, float> counts;
    for (const Graph::Tokens& tokens : graph.nodes) {
      for (const std::uint32_t token : tokens) {
        if (const auto row = rows_.find(token); row != rows_.end()) ++counts[row->second];
      }
    }
    return counts;
  }

  Tensor weights_;  // [vocabulary, classes]
  std::vector<float> idfs_;
  std::unordered_map<std::uint32_t, std::int64_t> rows_;
};

std::unique_ptr<GraphLearner> learner_for(Contender contender,
                                          const GraphTrainingSet& training_set) {
  const std::vector<std::uint32_t> vocabulary = common_tokens(training_set.examples);
  if (contender == Contender::TfIdf) return std::make_unique<TfIdf>(vocabulary, training_set);
  if (contender == Contender::TreeConvolution) {
    return std::make_unique<TreeConvolution>(vocabulary, training_set.classes);
  }
  return graph_learner(vocabulary, training_set.classes,
                       {.attends = contender != Contender::WithoutAttention,
                        .published = contender == Contender::Published});
}

std::size_t trial(Contender contender, const GraphTrainingSet& training_set,
                  const std::vector<GraphExample>& tests, const TrainingPlan& plan) {
  const torch::Device device = start_training(plan);
  const auto learner = learner_for(contender, training_set);
  learner->to(device);
  TensorFile best("trial");
  double best_loss = std::numeric_limits<double>::infinity();
  const auto keep_if_best = [&] {
    const double watched = mark(*learner, training_set.watched).loss;
    if (watched >= best_loss) return;
    best_loss = watched;
    put_module(best, "", *learner);
  };
  fit(*learner, training_set.examples, plan, [&](std::int64_t step) {
    if (step > 0 && step % kStepsPerCheck == 0) keep_if_best();
  });
  keep_if_best();
  fill_module(best, "", *learner);
  return mark(*learner, tests).right;
}

}  // namespace

extern "C" const GraphRivalsApi cognate_graph_rivals{trial};

}  // namespace cognate::models
