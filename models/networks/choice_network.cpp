#include "models/files/choice_network.h"

#include "models/networks/sparse.h"
#include "models/networks/tensors.h"
#include "models/networks/training_loop.h"
#include "support/error.h"
#include "support/hash.h"

namespace cognate::models {
namespace {

constexpr std::int64_t kIdWidth = 48;
constexpr std::int64_t kOptionWidth = kIdWidth + Choices::kMeasures;
constexpr std::int64_t kStateWidth = 192;
constexpr std::int64_t kHidden = 128;
constexpr std::int64_t kNarrow = 48;
constexpr double kMeasureUnit = 64;
constexpr double kLargestScore = 40;  // its exponential fits a float
constexpr std::size_t kChoicesPerBatch = 512;
// A new project has other names, so the network must not lean on any one id.
constexpr std::uint64_t kDropOneIdIn = 5;

class Chooser : public torch::nn::Module, public ChoiceNetwork {
 public:
  Chooser()
      : table_(register_parameter("table", torch::zeros({Choices::kIds, kIdWidth}))),
        state_(register_module("state", torch::nn::Linear(kIdWidth * kStateGroups, kStateWidth))),
        steering_(
            register_module("steering", torch::nn::Linear(kStateWidth, kHidden + kOptionWidth))),
        first_(register_module("first", torch::nn::Linear(kOptionWidth, kHidden))),
        second_(register_module("second", torch::nn::Linear(kHidden, kNarrow))),
        last_(register_module("last", torch::nn::Linear(kNarrow, 1))) {}

  void randomise_table() { table_.detach().normal_(0, 0.02); }
  std::vector<torch::Tensor> matrices() const {
    return {state_->weight, steering_->weight, first_->weight, second_->weight};
  }

  // The log-probability of each option, with `offsets` added to the scores.
  torch::Tensor forward(const Choices& choices, const torch::Tensor& offsets = {}) const {
    const torch::TensorOptions options = table_.options();
    const auto count = static_cast<std::int64_t>(choices.size());
    const std::int64_t rows = choices.starts.back();
    std::vector<SparseMatrix::Entry> owners;
    for (std::int32_t choice = 0; choice < count; ++choice) {
      for (std::uint32_t row = choices.starts[choice]; row < choices.starts[choice + 1]; ++row)
        owners.push_back({static_cast<std::int32_t>(row), choice, 1});
    }
    const SparseMatrix spread(owners, rows, count, options);
    for (SparseMatrix::Entry& entry : owners) std::swap(entry.row, entry.column);
    const SparseMatrix gather(owners, count, rows, options);

    const std::int64_t groups = count * kStateGroups;
    std::vector<SparseMatrix::Entry> ids;
    add_ids(choices.state_ids, Choices::kStateIds / kStateGroups, 0, ids);
    add_ids(choices.option_ids, Choices::kOptionIds, groups, ids);
    const auto sums =
        (SparseMatrix(ids, groups + rows, Choices::kIds, options) * table_).split({groups, rows});

    const auto steering =
        through(steering_, torch::silu(through(state_, sums[0].view({count, -1}))))
            .split({kHidden, kOptionWidth}, 1);
    const torch::Tensor measures = view_of<std::uint8_t>(choices.measures, options.device());
    const torch::Tensor option =
        torch::cat({sums[1], measures.view({rows, -1}).to(options).div_(kMeasureUnit)}, 1);
    const torch::Tensor hidden = through(first_, option).add_(spread * steering[0]).relu_();
    torch::Tensor scores = through(last_, through(second_, hidden).relu_()) +
                           ((option * (spread * steering[1])).sum(1, true) / 4);
    if (offsets.defined()) scores = scores + offsets.unsqueeze(1);
    scores = scores.clamp(-kLargestScore, kLargestScore);
    return (scores - spread * (gather * scores.exp()).log()).squeeze(1);
  }

  std::vector<float> log_probabilities(const Choices& choices) const override {
    if (choices.measures.empty()) return {};
    const Inference inference;
    return values_of(forward(choices));
  }

 private:
  // A state's ids are summed in groups, which keeps more of them apart.
  static constexpr std::int64_t kStateGroups = 4;

  static void add_ids(const std::vector<std::uint16_t>& ids, std::size_t per_row,
                      std::int64_t first_row, std::vector<SparseMatrix::Entry>& entries) {
    auto row = static_cast<std::int32_t>(first_row);
    for (std::size_t first = 0; first < ids.size(); first += per_row, ++row) {
      for (const std::uint16_t id : std::span(ids).subspan(first, per_row)) {
        if (id != 0) entries.push_back({row, id, 1});
      }
    }
  }

  torch::Tensor table_;
  torch::nn::Linear state_;
  torch::nn::Linear steering_;
  torch::nn::Linear first_;
  torch::nn::Linear second_;
  torch::nn::Linear last_;
};

std::unique_ptr<ChoiceNetwork> load(const TensorFile& weights) {
  const Inference inference;
  auto network = std::make_unique<Chooser>();
  fill_module(weights, "", *network);
  network->eval();
  return network;
}

// Softmax over the options that were kept, each standing for those thinned out (sampled softmax).
TensorFile train(const ChoiceExamples& examples, const TrainingPlan& plan) {
  if (examples.taken.empty()) throw Error("no choices to train on");
  const torch::Device device = start_training(plan);
  Chooser network;
  network.randomise_table();
  network.to(device);
  Metadata notes = run_training(network, plan, network.matrices(), [&](const auto& progress) {
    std::mt19937_64 random((plan.seed << 32U) + progress.step);
    ChoiceExamples batch;
    std::vector<std::int64_t> taken;
    while (taken.size() < kChoicesPerBatch) {
      const std::int64_t first = batch.choices.starts.back();
      batch.append(examples, random() % examples.taken.size());
      taken.push_back(first + batch.taken.back());
    }
    // The same ids go from all options, or their absence would tell options apart.
    const std::uint64_t salt = random();
    for (auto* ids : {&batch.choices.state_ids, &batch.choices.option_ids}) {
      for (std::uint16_t& id : *ids) id = hash_combine(salt, id) % kDropOneIdIn == 0 ? 0 : id;
    }
    const torch::Tensor offsets =
        view_of<std::uint8_t>(batch.thinning, device).to(torch::kFloat).log();
    // A copy, since the backward pass reads it after `taken` is gone.
    const torch::Tensor rows = view_of<std::int64_t>(taken, device).clone();
    return -network.forward(batch.choices, offsets).index_select(0, rows).mean();
  });
  TensorFile weights(ChoiceNetworkApi::kContent);
  put_module(weights, "", network, torch::kHalf);
  weights.put("tables", examples.tables);
  weights.metadata.merge(notes);
  weights.metadata.insert(examples.metadata.begin(), examples.metadata.end());
  return weights;
}

}  // namespace

extern "C" const ChoiceNetworkApi cognate_choice_network{load, train};

}  // namespace cognate::models
