#include "models/networks/graph_learner.h"

#include <algorithm>
#include <unordered_map>

#include "models/networks/tensors.h"

namespace cognate::models {
namespace {

constexpr std::size_t kVocabulary = 5000;
constexpr std::size_t kBatch = 24;

// Other authors choose other names, so a graph loses a quarter of its words, or all of them.
Graph with_hidden_words(Graph graph, std::mt19937_64& random) {
  const bool hide_all = random() % 3 == 0;
  const std::uint64_t salt = random() | 1U;
  for (Graph::Tokens& tokens : graph.nodes) {
    for (std::uint32_t& word : std::span(tokens).subspan(Graph::kFirstWord)) {
      if (hide_all || (word * salt) >> 62U == 0) word = 0;
    }
  }
  return graph;
}

}  // namespace

std::vector<std::uint32_t> common_tokens(const std::vector<GraphExample>& examples) {
  struct Tally {
    double weight = 0;
    const GraphExample* last = nullptr;
  };
  std::unordered_map<std::uint32_t, Tally> tallies;
  for (const GraphExample& example : examples) {
    for (const Graph::Tokens& tokens : example.graph->nodes) {
      for (const std::uint32_t token : tokens) {
        Tally& tally = tallies[token];
        if (std::exchange(tally.last, &example) != &example) tally.weight += example.weight;
      }
    }
  }
  tallies.erase(0);
  std::vector<std::uint32_t> tokens;
  tokens.reserve(tallies.size());
  for (const auto& entry : tallies) tokens.push_back(entry.first);
  std::ranges::sort(tokens, {},
                    [&](std::uint32_t token) { return std::pair(-tallies[token].weight, token); });
  tokens.resize(std::min(tokens.size(), kVocabulary));
  return tokens;
}

Metadata fit(GraphLearner& learner, const std::vector<GraphExample>& examples,
             const TrainingPlan& plan, const std::function<void(std::int64_t)>& before_step) {
  std::vector<double> weights;
  weights.reserve(examples.size());
  for (const GraphExample& example : examples) weights.push_back(example.weight);
  std::discrete_distribution<std::size_t> draw(weights.begin(), weights.end());
  return run_training(learner, plan, learner.matrices(), [&](const TrainingProgress& progress) {
    before_step(progress.step);
    std::mt19937_64 random((plan.seed << 32U) + progress.step);
    std::vector<Graph> graphs;
    std::vector<std::int64_t> labels;
    while (labels.size() < kBatch) {
      const GraphExample& example = examples[draw(random)];
      graphs.push_back(with_hidden_words(*example.graph, random));
      labels.push_back(example.label);
    }
    const torch::Tensor scores = learner.scores(graphs);
    const torch::Tensor loss =
        torch::cross_entropy_loss(scores, view_of<std::int64_t>(labels, scores.device()));
    // The gradient is taken here, to clip it.
    loss.backward();
    torch::nn::utils::clip_grad_norm_(learner.parameters(), 2);
    return loss.detach().requires_grad_();
  });
}

Marks mark(GraphLearner& learner, const std::vector<GraphExample>& examples) {
  const torch::NoGradGuard no_gradient;
  const bool was_training = learner.is_training();
  learner.eval();
  Marks marks;
  for (const GraphExample& example : examples) {
    const torch::Tensor scores = learner.scores({example.graph, 1})[0];
    marks.loss -= scores.log_softmax(0)[example.label].item<double>() / examples.size();
    marks.right += scores.argmax().item<std::int64_t>() == example.label ? 1 : 0;
  }
  learner.train(was_training);
  return marks;
}

}  // namespace cognate::models
