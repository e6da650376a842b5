// The transformer's arithmetic, for training and decoding alike.
#pragma once

#include <torch/torch.h>

#include <functional>

#include "models/files/language_model.h"

namespace cognate::models {

class Transformer {
 public:
  using Tensor = torch::Tensor;
  // The tensor of that name in a Llama checkpoint, as float32.
  using Lookup = std::function<Tensor(const std::string& name, const std::vector<std::int64_t>&)>;
  // Queries are scaled [batch, heads, time, head width]; keys and values have `key_heads`.
  // Returns the shape of the queries.
  using Attend =
      std::function<Tensor(std::size_t layer, const Tensor&, const Tensor&, const Tensor&)>;

  // Joins matrices that read the same input, and folds the norms' gains into them.
  Transformer(const LanguageModelShape& shape, const Lookup& lookup, torch::ScalarType precision);

  // Tokens and positions [batch, time] give states [batch, time, width].
  Tensor states(const Tensor& tokens, const Tensor& positions, const Attend& attend) const;
  Tensor logits(const Tensor& states) const;

  const LanguageModelShape& shape() const { return shape_; }
  torch::TensorOptions options() const { return head_.options(); }

 private:
  struct Layer {
    Tensor projections, projection_bias, output, gate, up, down;
  };

  Tensor normalised(const Tensor& states) const;

  LanguageModelShape shape_;
  Tensor embeddings_, head_, head_gain_;
  std::vector<Layer> layers_;
};

TensorFile train_language_model(const LanguageExamples& examples, double pretraining,
                                const TrainingPlan& plan);

}  // namespace cognate::models
