#include "models/files/scorer.h"

#include <algorithm>
#include <numeric>

#include "models/networks/tensors.h"
#include "models/networks/training_loop.h"
#include "support/error.h"

namespace cognate::models {
namespace {

constexpr std::int64_t kHidden = 48;
constexpr std::size_t kBatch = 512;

class ScorerNetwork : public torch::nn::Module, public Scorer {
 public:
  explicit ScorerNetwork(std::int64_t columns)
      : mean_(register_buffer("mean", torch::zeros({columns}))),
        spread_(register_buffer("spread", torch::ones({columns}))),
        direct_(register_module("direct", torch::nn::Linear(columns, 1))),
        first_(register_module("first", torch::nn::Linear(columns, kHidden))),
        second_(register_module("second", torch::nn::Linear(kHidden, kHidden / 2))),
        last_(register_module("last", torch::nn::Linear(kHidden / 2, 1))) {}

  void standardise_like(const torch::Tensor& rows) {
    mean_.copy_(rows.mean(0));
    spread_.copy_(rows.std(0).clamp_min(0.05));
  }

  // [rows, columns] -> [rows]
  torch::Tensor forward(const torch::Tensor& rows, double noise = 0) const {
    torch::Tensor input = (rows - mean_).div_(spread_);
    // The training ports are few, and noise keeps the network from learning their quirks.
    if (noise > 0) input.add_(torch::randn_like(input), noise);
    const torch::Tensor hidden = torch::silu(through(second_, torch::silu(through(first_, input))));
    return (through(direct_, input) + through(last_, hidden)).squeeze(1);
  }

  void score(std::span<const float> rows, std::span<float> log_odds) const override {
    if (rows.empty()) return;
    const Inference inference;
    const torch::Tensor result = forward(view_of(rows, torch::kCPU).view({-1, mean_.size(0)}));
    std::copy_n(result.const_data_ptr<float>(), log_odds.size(), log_odds.begin());
  }

 private:
  torch::Tensor mean_;
  torch::Tensor spread_;
  torch::nn::Linear direct_;
  torch::nn::Linear first_;
  torch::nn::Linear second_;
  torch::nn::Linear last_;
};

std::unique_ptr<Scorer> load(const TensorFile& weights, const std::string& prefix,
                             std::size_t columns) {
  const Inference inference;
  auto network = std::make_unique<ScorerNetwork>(static_cast<std::int64_t>(columns));
  fill_module(weights, prefix, *network);
  network->eval();
  return network;
}

// Always on the CPU: the network is too small for a GPU to help.
void train(const ScorerExamples& examples, const TrainingPlan& plan, const std::string& prefix,
           TensorFile& weights) {
  if (examples.labels.size() < 2) throw Error("too few examples to train a scorer on");
  start_training(plan);
  const auto columns = static_cast<std::int64_t>(examples.columns);
  const torch::Tensor rows = view_of<float>(examples.rows, torch::kCPU).view({-1, columns});
  const torch::Tensor labels = view_of<float>(examples.labels, torch::kCPU);
  std::discrete_distribution<std::int64_t> draw(examples.weights.begin(), examples.weights.end());

  ScorerNetwork network(columns);
  network.standardise_like(rows);
  Metadata notes = run_training(network, plan, [&](std::mt19937_64& random) {
    std::vector<std::int64_t> chosen(kBatch);
    std::ranges::generate(chosen, [&] { return draw(random); });
    const torch::Tensor indices = view_of<std::int64_t>(chosen, torch::kCPU);
    return torch::binary_cross_entropy_with_logits(
        network.forward(rows.index_select(0, indices), examples.noise),
        labels.index_select(0, indices));
  });
  put_module(weights, prefix, network);
  weights.metadata.merge(notes);
}

}  // namespace

extern "C" const ScorerApi cognate_scorer{load, train};

}  // namespace cognate::models
