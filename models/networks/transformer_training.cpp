#include <algorithm>
#include <array>
#include <bit>

#include "models/networks/tensors.h"
#include "models/networks/training_loop.h"
#include "models/networks/transformer.h"
#include "support/error.h"

namespace cognate::models {
namespace {

using torch::Tensor;

constexpr std::int64_t kBatchTokens = 4096;
constexpr std::int64_t kLengthStep = 16;  // bfloat16 kernels are compiled anew for each shape

// Makes each parameter when the transformer first asks for it.
class Parameters : public torch::nn::Module {
 public:
  Tensor get(const std::string& name, const std::vector<std::int64_t>& sizes,
             torch::Device device) {
    Tensor& parameter = by_name[name];
    if (parameter.defined()) return parameter;
    // Each layer starts as the identity.
    const bool closes = name.ends_with("o_proj.weight") || name.ends_with("down_proj.weight");
    const double spread = closes ? 0 : 0.7 / std::sqrt(static_cast<double>(sizes.back()));
    const Tensor first = sizes.size() == 1 ? torch::ones(sizes) : spread * torch::randn(sizes);
    parameter = register_parameter(std::to_string(by_name.size()), first.to(device));
    if (name.ends_with("_proj.weight")) matrices.push_back(parameter);
    return parameter;
  }

  std::map<std::string, Tensor> by_name;
  std::vector<Tensor> matrices;
};

struct Batch {
  std::int64_t length = 0;
  std::vector<std::span<const std::uint32_t>> examples;
};

// Examples of nearly one length go together, so that little is padding.
std::vector<Batch> batches_of(const LanguageExamples& examples, std::uint8_t stage,
                              std::uint64_t seed) {
  std::vector<Batch> batches;
  std::map<std::int64_t, Batch> open;
  for (std::size_t index = 0; index < examples.ends.size(); ++index) {
    const std::uint32_t begin = index == 0 ? 0 : examples.ends[index - 1];
    const std::int64_t size = examples.ends[index] - begin;
    if (examples.stages[index] != stage || size < 2) continue;
    const std::int64_t length = (size + kLengthStep - 2) / kLengthStep * kLengthStep;
    Batch& batch = open[length];
    batch.length = length;
    batch.examples.emplace_back(&examples.slots[begin], size);
    if ((std::ssize(batch.examples) + 1) * length > kBatchTokens)
      batches.push_back(std::exchange(batch, {}));
  }
  for (auto& [length, batch] : open) {
    if (!batch.examples.empty()) batches.push_back(std::move(batch));
  }
  if (batches.empty()) throw Error("the example file has no examples for one of the two stages");
  std::ranges::shuffle(batches, std::mt19937_64(seed));
  return batches;
}

Tensor loss_of(const Transformer& network, const Batch& batch) {
  const std::int64_t rows = std::ssize(batch.examples);
  Tensor fields = torch::zeros({4, rows, batch.length + 1}, torch::kLong);
  auto field = fields.accessor<std::int64_t, 3>();
  for (std::int64_t row = 0; row < rows; ++row) {
    for (std::int64_t at = 0; at < std::ssize(batch.examples[row]); ++at) {
      const auto slot = std::bit_cast<LanguageExamples::Slot>(batch.examples[row][at]);
      field[0][row][at] = slot.token;
      field[1][row][at] = slot.position;
      field[2][row][at] = slot.section;
      field[3][row][at] = slot.weight;
    }
  }
  fields = fields.to(network.options().device());
  const Tensor read = fields.narrow(2, 0, batch.length);
  const Tensor next = fields.narrow(2, 1, batch.length);

  const Tensor sections = read[2].unsqueeze(1);  // [rows, 1, seen]
  const Tensor visible = ((sections == 0) | (sections == sections.transpose(1, 2))).tril();
  const Tensor mask =
      torch::full(visible.sizes(), -1e4, network.options()).masked_fill_(visible, 0);
  const Tensor states = network.states(
      read[0], read[1],
      [&](std::size_t, const Tensor& queries, const Tensor& keys, const Tensor& values) {
        // The fused attention kernel's backward pass is many times slower on a CPU.
        const Tensor scores = queries.matmul(keys.transpose(2, 3)).add_(mask.unsqueeze(1));
        return scores.softmax(-1).matmul(values);
      });
  const Tensor weights = next[3].flatten().to(torch::kFloat);
  const Tensor losses = torch::cross_entropy_loss(network.logits(states).flatten(0, 1),
                                                  next[0].flatten(), {}, at::Reduction::None);
  return (losses * weights).sum() / weights.sum().clamp_min(1);
}

}  // namespace

TensorFile train_language_model(const LanguageExamples& examples, double pretraining,
                                const TrainingPlan& plan) {
  const torch::Device device = start_training(plan);
  const auto shape = LanguageModelShape::parse(examples.metadata.at("config"), "the example file");
  Parameters parameters;
  const auto assemble = [&] {
    return Transformer(
        shape,
        [&](const auto& name, const auto& sizes) { return parameters.get(name, sizes, device); },
        training_precision(device));
  };
  assemble();
  const std::array stages{batches_of(examples, 0, plan.seed), batches_of(examples, 1, plan.seed)};

  TensorFile file(LanguageModelApi::kContent);
  Metadata notes =
      run_training(parameters, plan, parameters.matrices, [&](const TrainingProgress& progress) {
        const std::vector<Batch>& batches = stages[progress.done < pretraining ? 0 : 1];
        return loss_of(assemble(), batches[progress.step % std::ssize(batches)]);
      });
  for (const auto& [name, tensor] : parameters.by_name)
    put_tensor(file, name, tensor, torch::kHalf);
  notes["pretraining"] = std::to_string(pretraining);
  file.metadata.merge(notes);
  file.metadata.insert(examples.metadata.begin(), examples.metadata.end());
  return file;
}

}  // namespace cognate::models
