#include "models/files/graph_network.h"

#include <algorithm>
#include <limits>
#include <unordered_map>

#include "models/networks/sparse.h"
#include "models/networks/tensors.h"
#include "models/networks/training_loop.h"

namespace cognate::models {
namespace {

using torch::Tensor;
using Entries = std::vector<SparseMatrix::Entry>;

constexpr std::int64_t kWidth = 64;
constexpr std::int64_t kVotes = 128;
constexpr int kRounds = 4;
constexpr std::int32_t kChannels = 2 * kEdgeTypes;  // messages run both ways
constexpr std::size_t kVocabulary = 2500;
constexpr std::size_t kBatch = 24;
constexpr std::int32_t kRowBlock = 256;  // bfloat16 kernels are compiled anew for each shape
constexpr int kStepsPerCheck = 25;
constexpr int kPatience = 6;  // in checks

// Several graphs as one.
struct Batch {
  std::int32_t graphs = 0;
  std::int32_t nodes = 0;
  Entries tokens, sources, channels, targets, members;
  std::vector<std::int64_t> source_scores, target_scores, target_nodes;
};

Tensor through(const torch::nn::Linear& layer, const Tensor& input) {
  return torch::linear(input, layer->weight.to(input.dtype()), layer->bias.to(input.dtype()));
}

class Network : public torch::nn::Module, public GraphNetwork {
 public:
  Network(const std::vector<std::uint32_t>& vocabulary, std::int64_t classes)
      : tokens_(
            register_parameter("tokens", 0.2 * torch::randn({std::ssize(vocabulary) + 1, kWidth}))),
        channels_(register_parameter("channels", torch::randn({kChannels, kWidth}))),
        attend_(register_module("attend", torch::nn::Linear(kWidth, 2 * kChannels))),
        gates_(register_module("gates", torch::nn::Linear(2 * kWidth, 2 * kWidth))),
        proposal_(register_module("proposal", torch::nn::Linear(2 * kWidth, kWidth))),
        vote_gate_(register_module("vote_gate", torch::nn::Linear(kWidth, kVotes))),
        vote_(register_module("vote", torch::nn::Linear(kWidth, kVotes))),
        classes_(register_module("classes", torch::nn::Linear(kVotes, classes))) {
    for (const std::uint32_t token : vocabulary) rows_.emplace(token, rows_.size());
    // Most nodes should have no say, or a long function would drown its few telling lines.
    vote_gate_->bias.data().fill_(-3);
  }

  // `hide` is asked about each word.
  template <typename Hide>
  void add(const Graph& graph, Batch& batch, Hide hide) const {
    const std::int32_t first = batch.nodes;
    for (const Graph::Tokens& tokens : graph.nodes) {
      for (std::size_t slot = 0; slot < tokens.size(); ++slot) {
        const auto row = rows_.find(tokens[slot]);
        if (row == rows_.end() || (slot >= Graph::kFirstWord && hide(tokens[slot]))) continue;
        batch.tokens.push_back({batch.nodes, row->second, 1});
      }
      batch.members.push_back({batch.graphs, batch.nodes++, 1});
    }
    const auto send = [&](std::int32_t from, std::int32_t to, std::int32_t channel) {
      const auto edge = static_cast<std::int32_t>(batch.sources.size());
      batch.sources.push_back({edge, from, 1});
      batch.channels.push_back({edge, channel, 1});
      batch.targets.push_back({to, edge, 1});
      batch.source_scores.push_back((from * 2 * kChannels) + channel);
      batch.target_scores.push_back((to * 2 * kChannels) + kChannels + channel);
      batch.target_nodes.push_back(to);
    };
    for (const auto& [from, to, type] : graph.edges) {
      send(first + from, first + to, static_cast<std::int32_t>(type));
      send(first + to, first + from, static_cast<std::int32_t>(type) + kEdgeTypes);
    }
    ++batch.graphs;
  }

  struct Reading {
    Tensor votes;   // [nodes, kVotes]
    Tensor totals;  // [graphs, kVotes]
    Tensor scores;  // [graphs, classes]
  };

  Reading read(const Batch& batch) const {
    const torch::Device device = tokens_.device();
    const auto precision = is_training() ? training_precision(device) : torch::kFloat;
    const auto exact = tokens_.options().requires_grad(false);
    const auto quick = exact.dtype(precision);
    const std::int64_t nodes =
        is_training() ? (batch.nodes + kRowBlock - 1) / kRowBlock * kRowBlock : batch.nodes;
    const std::int64_t edges = std::ssize(batch.sources);
    const SparseMatrix sources(batch.sources, edges, nodes, quick);
    const SparseMatrix targets(batch.targets, nodes, edges, quick);
    const Tensor source_scores = view_of<std::int64_t>(batch.source_scores, device);
    const Tensor target_scores = view_of<std::int64_t>(batch.target_scores, device);
    const Tensor target_nodes = view_of<std::int64_t>(batch.target_nodes, device);
    const Tensor filters =  // [edges, kWidth]
        (SparseMatrix(batch.channels, edges, kChannels, exact) * channels_).to(precision);

    Tensor states =  // [nodes, kWidth]
        (SparseMatrix(batch.tokens, nodes, tokens_.size(0), exact) * tokens_).to(precision);
    for (int round = 0; round < kRounds; ++round) {
      // Each node shares its attention among the edges that reach it.
      const Tensor scores = through(attend_, states).to(torch::kFloat).view(-1);
      const Tensor claims =
          (3 * (scores.gather(0, source_scores) + scores.gather(0, target_scores)).tanh()).exp();
      const Tensor totals = torch::zeros({nodes}, exact).scatter_add(0, target_nodes, claims);
      const Tensor attention = (2 * claims / totals.gather(0, target_nodes)).to(precision);
      const Tensor heard = targets * ((sources * states) * filters * attention.unsqueeze(1));

      // A GRU: the first gate resets, and the second updates.
      const auto gates = through(gates_, torch::cat({heard, states}, 1)).sigmoid().chunk(2, 1);
      const Tensor proposal = through(proposal_, torch::cat({heard, gates[0] * states}, 1)).tanh();
      states = torch::addcmul(states, gates[1], proposal - states);
    }
    const Tensor votes =
        (through(vote_gate_, states).sigmoid() * through(vote_, states).tanh()).to(torch::kFloat);
    const Tensor totals = SparseMatrix(batch.members, batch.graphs, nodes, exact) * votes;
    // That a pattern occurs says more than how often it does.
    return {votes, totals, through(classes_, torch::dropout(totals.asinh(), 0.1, is_training()))};
  }

  Reading read(const Graph& graph) const {
    Batch batch;
    add(graph, batch, [](std::uint32_t) { return false; });
    return read(batch);
  }

  GraphVerdict judge(const Graph& graph) const override {
    const Inference inference;
    const auto [votes, totals, scores] = read(graph);
    const Tensor size = totals[0].abs().clamp_min(1e-4);
    const Tensor worth = classes_->weight[scores.argmax().item<std::int64_t>()];
    const auto values = [](const Tensor& tensor) {
      const auto* first = tensor.const_data_ptr<float>();
      return std::vector<float>(first, first + tensor.numel());
    };
    return {values(scores.softmax(1)), values(votes.mv(worth * size.asinh() / size))};
  }

 private:
  std::unordered_map<std::uint32_t, std::int32_t> rows_;
  Tensor tokens_;
  Tensor channels_;
  torch::nn::Linear attend_, gates_, proposal_, vote_gate_, vote_, classes_;
};

// The tokens that most graphs have, as they are drawn.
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
  for (const auto& entry : tallies) tokens.push_back(entry.first);
  std::ranges::sort(tokens, {},
                    [&](std::uint32_t token) { return std::pair(-tallies[token].weight, token); });
  tokens.resize(std::min(tokens.size(), kVocabulary));
  return tokens;
}

double loss_on(Network& network, const std::vector<GraphExample>& examples) {
  const torch::NoGradGuard no_gradient;
  network.eval();
  double loss = 0;
  for (const GraphExample& example : examples) {
    loss -= network.read(*example.graph).scores[0].log_softmax(0)[example.label].item<double>();
  }
  network.train();
  return loss / static_cast<double>(examples.size());
}

TensorFile train(const GraphLesson& lesson, const TrainingPlan& full_plan) {
  TrainingPlan plan = full_plan;
  const torch::Device device = start_training(plan);
  const std::vector<std::uint32_t> vocabulary = common_tokens(lesson.examples);
  Network network(vocabulary, lesson.classes);
  network.to(device);
  std::vector<double> weights;
  weights.reserve(lesson.examples.size());
  for (const GraphExample& example : lesson.examples) weights.push_back(example.weight);
  std::discrete_distribution<std::size_t> draw(weights.begin(), weights.end());

  TensorFile file(GraphNetworkApi::kContent);
  double best_loss = std::numeric_limits<double>::infinity();
  int checks_since_best = 0;
  const auto keep_if_best = [&] {
    const double loss = lesson.watched.empty() ? 0 : loss_on(network, lesson.watched);
    checks_since_best = loss < best_loss - 1e-3 ? 0 : checks_since_best + 1;
    if (loss >= best_loss) return;
    best_loss = loss;
    put_module(file, "", network, torch::kHalf);
  };

  int step = 0;
  Metadata notes = run_training(network, plan, [&](std::mt19937_64& random) {
    if (++step % kStepsPerCheck == 0 && !lesson.watched.empty()) {
      keep_if_best();
      if (checks_since_best >= kPatience) plan.steps = 1;  // makes this step the last
    }
    Batch batch;
    std::vector<std::int64_t> labels;
    while (labels.size() < kBatch) {
      const GraphExample& example = lesson.examples[draw(random)];
      // Other authors choose other names, so a graph loses a quarter of its words, or all of them.
      const bool hide_all = random() % 3 == 0;
      const std::uint64_t salt = random() | 1U;
      network.add(*example.graph, batch,
                  [&](std::uint32_t word) { return hide_all || (word * salt) >> 62U == 0; });
      labels.push_back(example.label);
    }
    const Tensor truth = view_of<std::int64_t>(labels, device).clone();
    const Tensor loss = torch::cross_entropy_loss(network.read(batch).scores, truth);
    // The gradient is taken here, while the batch's indices still live.
    loss.backward();
    torch::nn::utils::clip_grad_norm_(network.parameters(), 2);
    return loss.detach().requires_grad_();
  });
  keep_if_best();
  file.put("vocabulary", vocabulary);
  file.metadata.merge(notes);
  return file;
}

std::unique_ptr<GraphNetwork> load(const TensorFile& weights, std::int64_t classes) {
  const Inference inference;
  auto network = std::make_unique<Network>(weights.get<std::uint32_t>("vocabulary"), classes);
  fill_module(weights, "", *network);
  network->eval();
  return network;
}

}  // namespace

extern "C" const GraphNetworkApi cognate_graph_network{load, train};

}  // namespace cognate::models
