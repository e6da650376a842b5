#include "models/networks/tensors.h"
#include "models/networks/transformer.h"

namespace cognate::models {
namespace {

using torch::Tensor;

constexpr std::int64_t kRowStep = 16;
constexpr std::int64_t kMemoryStep = 64;
constexpr double kHidden = -1e9;

Tensor padded(std::span<const std::int32_t> values, torch::Device device) {
  std::vector<std::int64_t> all(values.begin(), values.end());
  all.resize(round_up(std::ssize(all), kRowStep));
  return view_of<std::int64_t>(all, device).clone();
}

struct Memory {
  Tensor keys, values;
};

// What was read so far: for each layer, [key heads, capacity, head width].
struct SharedMemory {
  std::vector<Memory> layers;
  std::int64_t length = 0;

  std::int64_t capacity() const { return layers[0].keys.size(1); }
};

class Model : public LanguageModel {
 public:
  Model(Transformer transformer, int threads) : network(std::move(transformer)), threads(threads) {}

  std::unique_ptr<Reading> read(const Passage& prompt) const override;

  // Adds the passage to the memory, and returns the state after its last token.
  Tensor extend(SharedMemory& memory, const Passage& passage) const {
    const LanguageModelShape& shape = network.shape();
    const torch::Device device = network.options().device();
    const Tensor tokens = padded(passage.tokens, device).unsqueeze(0);
    const std::int64_t time = tokens.size(1);
    const std::int64_t known = memory.length;
    const std::int64_t capacity = round_up(known + time, kMemoryStep);
    const Tensor mask = torch::full({time, capacity}, kHidden, network.options())
                            .triu(known + 1)
                            .repeat({shape.heads / shape.key_heads, 1});
    const auto grown = [&](const Tensor& old, const Tensor& fresh) {
      Tensor all = torch::zeros({shape.key_heads, capacity, shape.head_width}, network.options());
      if (known > 0) all.narrow(1, 0, known).copy_(old.narrow(1, 0, known));
      all.narrow(1, known, time).copy_(fresh[0]);
      return all;
    };
    memory.layers.resize(shape.layers);
    memory.length += std::ssize(passage.tokens);
    const Tensor states = network.states(
        tokens, padded(passage.positions, device).unsqueeze(0),
        [&](std::size_t layer, const Tensor& queries, const Tensor& keys, const Tensor& values) {
          Memory& all = memory.layers[layer];
          all = {grown(all.keys, keys), grown(all.values, values)};
          const Tensor grouped = queries.reshape({shape.key_heads, -1, shape.head_width});
          const Tensor scores = grouped.bmm(all.keys.transpose(1, 2)).add_(mask);
          return scores.softmax(-1).bmm(all.values).view(queries.sizes());
        });
    return states[0].narrow(0, std::ssize(passage.tokens) - 1, 1);
  }

  Tensor log_probabilities(const Tensor& states, std::int64_t rows) const {
    return network.logits(states).narrow(0, 0, rows).log_softmax(-1, torch::kFloat).cpu();
  }

  Transformer network;
  int threads;
};

class BeamDecoder : public Decoder {
 public:
  BeamDecoder(const Model& model, SharedMemory memory, const Passage& cue)
      : model_(model), shared_(std::move(memory)), first_position_(cue.next_position()) {
    const Inference inference(model_.threads);
    first_row_ = model_.log_probabilities(model_.extend(shared_, cue), 1);
    mask_ = torch::zeros({shared_.capacity()}, model_.network.options());
    mask_.slice(0, shared_.length).fill_(kHidden);
  }

  std::span<const float> start() override {
    own_.assign(shared_.layers.size(), {});
    position_ = first_position_;
    return view_of_rows(first_row_);
  }

  std::span<const float> advance(std::span<const std::int32_t> parents,
                                 std::span<const Token> tokens) override {
    const Inference inference(model_.threads);
    const torch::Device device = model_.network.options().device();
    const Tensor origins = padded(parents, device);
    const Tensor positions = torch::full({1, 1}, position_++, origins.options());
    const Tensor states = model_.network.states(
        padded(tokens, device).unsqueeze(1), positions,
        [&](std::size_t layer, const Tensor& queries, const Tensor& keys, const Tensor& values) {
          Memory& own = own_[layer];
          const auto longer = [&](const Tensor& old, const Tensor& fresh) {
            return old.defined() ? torch::cat({old.index_select(0, origins), fresh}, 2) : fresh;
          };
          own = {longer(own.keys, keys), longer(own.values, values)};
          return attend(queries, shared_.layers[layer], own);
        });
    rows_ = model_.log_probabilities(states.squeeze(1), std::ssize(tokens));
    return view_of_rows(rows_);
  }

 private:
  static std::span<const float> view_of_rows(const Tensor& rows) {
    return {rows.const_data_ptr<float>(), static_cast<std::size_t>(rows.numel())};
  }

  // One softmax over the prompt, which is never copied, and each hypothesis's own few tokens.
  Tensor attend(const Tensor& queries, const Memory& shared, const Memory& own) const {
    const std::int64_t rows = queries.size(0);
    // [rows, key heads, group, head width]
    const Tensor grouped = queries.view({rows, shared.keys.size(0), -1, queries.size(3)});
    const auto over_prompt = [&](const Tensor& each, const Tensor& matrix) {
      return each.transpose(0, 1)
          .flatten(1, 2)
          .bmm(matrix)
          .unflatten(1, {rows, -1})
          .transpose(0, 1);
    };
    const Tensor own_scores = (grouped.unsqueeze(3) * own.keys.unsqueeze(2)).sum(-1);
    const Tensor shares =
        torch::cat({over_prompt(grouped, shared.keys.transpose(1, 2)) + mask_, own_scores}, -1)
            .softmax(-1);
    const std::int64_t capacity = shared.keys.size(1);
    const Tensor from_own =
        (shares.slice(-1, capacity).unsqueeze(-1) * own.values.unsqueeze(2)).sum(3);
    return (from_own + over_prompt(shares.slice(-1, 0, capacity), shared.values))
        .reshape(queries.sizes());
  }

  const Model& model_;
  SharedMemory shared_;
  std::vector<Memory> own_;  // for each layer, [rows, key heads, time, head width]
  Tensor mask_, first_row_, rows_;
  std::int32_t first_position_;
  std::int32_t position_ = 0;
};

class PromptReading : public Reading {
 public:
  PromptReading(const Model& model, const Passage& prompt) : model_(model) {
    const Inference inference(model.threads);
    if (!prompt.tokens.empty()) model.extend(memory_, prompt);
  }

  std::unique_ptr<Decoder> decoder(const Passage& cue) const override {
    return std::make_unique<BeamDecoder>(model_, memory_, cue);
  }

 private:
  const Model& model_;
  SharedMemory memory_;
};

std::unique_ptr<Reading> Model::read(const Passage& prompt) const {
  return std::make_unique<PromptReading>(*this, prompt);
}

std::unique_ptr<LanguageModel> load(const LanguageModelShape& shape, const TensorFile& weights,
                                    const LanguageModelApi::Running& running) {
  const Inference inference(running.threads);
  const torch::Device device = choose_device(running.device);
  const auto lookup = [&](const std::string& name, const std::vector<std::int64_t>& sizes) {
    // A wrong config must not decide how much is allocated.
    if (weights.array(name).shape != sizes) weights.refuse(name + " does not fit the config");
    const Tensor tensor = torch::empty(sizes);
    fill_tensor(weights, name, tensor);
    return tensor.to(device);
  };
  return std::make_unique<Model>(
      Transformer(shape, lookup, running.exact ? torch::kFloat : training_precision(device)),
      running.threads);
}

}  // namespace

extern "C" const LanguageModelApi cognate_language_model{load, train_language_model};

}  // namespace cognate::models
