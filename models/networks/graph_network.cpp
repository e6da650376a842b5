#include "models/files/graph_network.h"

#include <limits>
#include <unordered_map>

#include "models/networks/graph_learner.h"
#include "models/networks/pooling.h"
#include "models/networks/sparse.h"
#include "models/networks/tensors.h"

namespace cognate::models {
namespace {

using torch::Tensor;
using Entries = std::vector<SparseMatrix::Entry>;

constexpr std::int64_t kWidth = 64;
constexpr std::int64_t kVotes = 128;
constexpr int kRounds = 3;
constexpr int kPublishedRounds = 4;
constexpr std::int32_t kChannels = 2 * kEdgeTypes;  // messages run both ways
constexpr std::int32_t kRowBlock = 256;
constexpr int kStepsPerCheck = 25;
constexpr int kPatience = 6;  // in checks
// The features are many, and at full size they would make the first scores too sure.
constexpr double kFeatureScale = 0.3;
// Weights without this setting are of the published network.
constexpr const char* kPeaks = "peaks";

// Several graphs as one.
struct Batch {
  std::int32_t graphs = 0;
  std::int32_t nodes = 0;
  std::vector<std::uint32_t> starts{0};
  Entries tokens, sources, channels, targets, members;
  std::vector<std::int64_t> source_scores, target_scores, target_nodes;
};

class Network : public GraphLearner, public GraphNetwork {
 public:
  Network(const std::vector<std::uint32_t>& vocabulary, std::int64_t classes, GraphDesign design)
      : design_(design),
        tokens_(
            register_parameter("tokens", 0.2 * torch::randn({std::ssize(vocabulary) + 1, kWidth}))),
        channels_(register_parameter("channels", torch::randn({kChannels, kWidth}))),
        attend_(register_module("attend", torch::nn::Linear(kWidth, 2 * kChannels))),
        gates_(register_module("gates", torch::nn::Linear(2 * kWidth, 2 * kWidth))),
        proposal_(register_module("proposal", torch::nn::Linear(2 * kWidth, kWidth))),
        vote_gate_(register_module("vote_gate", torch::nn::Linear(kWidth, kVotes))),
        vote_(register_module("vote", torch::nn::Linear(kWidth, kVotes))),
        classes_(register_module("classes",
                                 torch::nn::Linear((design.published ? 1 : 2) * kVotes, classes))) {
    for (const std::uint32_t token : vocabulary) rows_.emplace(token, rows_.size());
    // Most nodes should have no say, or a long function would drown its few telling lines.
    vote_gate_->bias.data().fill_(-3);
    // A node starts by keeping most of its state, or the rounds would wash out its own tokens.
    if (!design.published) gates_->bias.data().slice(0, kWidth).fill_(-2);
  }

  void add(const Graph& graph, Batch& batch) const {
    const std::int32_t first = batch.nodes;
    for (const Graph::Tokens& tokens : graph.nodes) {
      for (const std::uint32_t token : tokens) {
        const auto row = rows_.find(token);
        if (row != rows_.end()) batch.tokens.push_back({batch.nodes, row->second, 1});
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
    batch.starts.push_back(batch.nodes);
  }

  struct Reading {
    Tensor signs;     // [nodes, kVotes], of the patterns that the votes are about
    Tensor votes;     // [nodes, kVotes]
    Tensor totals;    // [graphs, kVotes]
    Tensor features;  // [graphs, kVotes], twice as wide with the peaks
    Tensor scores;    // [graphs, classes]
  };

  Reading read(std::span<const Graph> graphs) const {
    Batch batch;
    for (const Graph& graph : graphs) add(graph, batch);
    const torch::Device device = tokens_.device();
    const auto precision = is_training() ? training_precision(device) : torch::kFloat;
    const auto exact = tokens_.options().requires_grad(false);
    const auto quick = exact.dtype(precision);
    const std::int64_t nodes = round_up(batch.nodes, is_training() ? kRowBlock : 1);
    const std::int64_t edges = std::ssize(batch.sources);
    const SparseMatrix sources(batch.sources, edges, nodes, quick);
    const SparseMatrix targets(batch.targets, nodes, edges, quick);
    // Copies, since the gradient outlives the batch.
    const Tensor source_scores = view_of<std::int64_t>(batch.source_scores, device).clone();
    const Tensor target_scores = view_of<std::int64_t>(batch.target_scores, device).clone();
    const Tensor target_nodes = view_of<std::int64_t>(batch.target_nodes, device).clone();
    const Tensor filters =  // [edges, kWidth]
        (SparseMatrix(batch.channels, edges, kChannels, exact) * channels_).to(precision);

    Tensor states =  // [nodes, kWidth]
        (SparseMatrix(batch.tokens, nodes, tokens_.size(0), exact) * tokens_).to(precision);
    const Tensor embedded = states;
    for (int round = 0; round < (design_.published ? kPublishedRounds : kRounds); ++round) {
      Tensor messages = (sources * states) * filters;  // [edges, kWidth]
      if (design_.attends) {
        // Each node shares its attention among the edges that reach it.
        const Tensor scores = through(attend_, states).to(torch::kFloat).view(-1);
        const Tensor claims =
            (3 * (scores.gather(0, source_scores) + scores.gather(0, target_scores)).tanh()).exp();
        const Tensor totals = torch::zeros({nodes}, exact).scatter_add(0, target_nodes, claims);
        messages =
            messages * (2 * claims / totals.gather(0, target_nodes)).to(precision).unsqueeze(1);
      }
      const Tensor heard = targets * messages;

      // A GRU: the first gate resets, and the second updates.
      const auto gates = through(gates_, torch::cat({heard, states}, 1)).sigmoid().chunk(2, 1);
      const Tensor proposal = through(proposal_, torch::cat({heard, gates[0] * states}, 1)).tanh();
      states = torch::addcmul(states, gates[1], proposal - states);
    }
    if (!design_.published) states = states + embedded;
    const Tensor signs = through(vote_, states);
    const Tensor votes = (through(vote_gate_, states).sigmoid() * signs.tanh()).to(torch::kFloat);
    const Tensor totals = SparseMatrix(batch.members, batch.graphs, nodes, exact) * votes;
    // That a pattern occurs says more than how often it does.
    Tensor features = totals.asinh();
    if (!design_.published) {
      // A sum hides the one node that tells, as a rare constant or comparison does.
      const Tensor peaks = max_pool(signs, batch.starts).to(torch::kFloat);
      features = kFeatureScale * torch::cat({features, torch::layer_norm(peaks, {kVotes})}, 1);
    }
    const Tensor scores = through(classes_, torch::dropout(features, 0.1, is_training()));
    return {signs, votes, totals, features, scores};
  }

  Tensor scores(std::span<const Graph> graphs) const override { return read(graphs).scores; }

  std::vector<Tensor> matrices() const override {
    if (design_.published) return {};
    return {gates_->weight, proposal_->weight, vote_gate_->weight, vote_->weight};
  }

  std::vector<GraphVerdict> judge(std::span<const Graph> graphs) const override {
    if (graphs.empty()) return {};
    const Inference inference;
    const auto [signs, votes, totals, features, scores] = read(graphs);
    const Tensor size = totals.abs().clamp_min(1e-4);
    const Tensor worth = features.slice(1, 0, kVotes).abs() / size;  // [graphs, kVotes]
    const Tensor probabilities = scores.softmax(1).cpu();
    std::vector<GraphVerdict> verdicts;
    for (std::int64_t index = 0, node = 0; index < std::ssize(graphs); ++index) {
      const std::int64_t nodes = std::ssize(graphs[index].nodes);
      Tensor shares = votes.narrow(0, node, nodes) * worth[index];  // of the features, by node
      if (!design_.published) {
        // A peak that stands out is its node's alone.
        const Tensor winners = signs.narrow(0, node, nodes).argmax(0, /*keepdim=*/true);
        const Tensor peaks = features[index].slice(0, kVotes).relu().unsqueeze(0);
        shares = torch::cat({shares, torch::zeros_like(shares).scatter_(0, winners, peaks)}, 1);
      }
      const Tensor support = classes_->weight.mm(shares.t());  // [classes, nodes]
      verdicts.push_back({values_of(probabilities[index]), values_of(support.flatten().cpu())});
      node += nodes;
    }
    return verdicts;
  }

 private:
  GraphDesign design_;
  std::unordered_map<std::uint32_t, std::int32_t> rows_;
  Tensor tokens_;
  Tensor channels_;
  torch::nn::Linear attend_, gates_, proposal_, vote_gate_, vote_, classes_;
};

TensorFile train(const GraphTrainingSet& training_set, const TrainingPlan& full_plan) {
  TrainingPlan plan = full_plan;
  const torch::Device device = start_training(plan);
  const std::vector<std::uint32_t> vocabulary = common_tokens(training_set.examples);
  Network network(vocabulary, training_set.classes, {.published = training_set.published});
  network.to(device);

  TensorFile file(GraphNetworkApi::kContent);
  double best_loss = std::numeric_limits<double>::infinity();
  int checks_since_best = 0;
  const auto keep_if_best = [&] {
    const double watched =
        training_set.watched.empty() ? 0 : mark(network, training_set.watched).loss;
    checks_since_best = watched < best_loss - 1e-3 ? 0 : checks_since_best + 1;
    if (watched >= best_loss) return;
    best_loss = watched;
    put_module(file, "", network, torch::kHalf);
  };

  Metadata notes = fit(network, training_set.examples, plan, [&](std::int64_t step) {
    if (training_set.watched.empty() || step == 0 || step % kStepsPerCheck != 0) return;
    keep_if_best();
    if (checks_since_best >= kPatience) plan.steps = 1;  // makes this step the last
  });
  keep_if_best();
  file.put("vocabulary", vocabulary);
  if (!training_set.published) file.metadata[kPeaks] = "1";
  file.metadata.merge(notes);
  return file;
}

std::unique_ptr<GraphNetwork> load(const TensorFile& weights, std::int64_t classes, Device device) {
  const Inference inference;
  auto network =
      std::make_unique<Network>(weights.get<std::uint32_t>("vocabulary"), classes,
                                GraphDesign{.published = !weights.metadata.contains(kPeaks)});
  fill_module(weights, "", *network);
  network->to(choose_device(device));
  network->eval();
  return network;
}

}  // namespace

std::unique_ptr<GraphLearner> graph_learner(const std::vector<std::uint32_t>& vocabulary,
                                            std::int64_t classes, GraphDesign design) {
  return std::make_unique<Network>(vocabulary, classes, design);
}

extern "C" const GraphNetworkApi cognate_graph_network{load, train};

}  // namespace cognate::models
