#include "models/networks/transformer.h"

namespace cognate::models {

using torch::Tensor;

Transformer::Transformer(const LanguageModelShape& shape, const Lookup& lookup,
                         torch::ScalarType precision)
    : shape_(shape) {
  const std::int64_t width = shape.width;
  const std::int64_t queries = shape.heads * shape.head_width;
  const std::int64_t keys = shape.key_heads * shape.head_width;
  const double scale = 1 / std::sqrt(static_cast<double>(shape.head_width));
  embeddings_ = lookup("model.embed_tokens.weight", {shape.vocabulary, width}).to(precision);
  head_ = shape.tied_embeddings ? embeddings_
                                : lookup("lm_head.weight", {shape.vocabulary, width}).to(precision);
  head_gain_ = lookup("model.norm.weight", {width}).to(precision);
  for (std::int64_t index = 0; index < shape.layers; ++index) {
    const auto get = [&](const std::string& name, const std::vector<std::int64_t>& sizes) {
      return lookup("model.layers." + std::to_string(index) + "." + name, sizes);
    };
    Layer layer;
    layer.projections = (torch::cat({get("self_attn.q_proj.weight", {queries, width}) * scale,
                                     get("self_attn.k_proj.weight", {keys, width}),
                                     get("self_attn.v_proj.weight", {keys, width})}) *
                         get("input_layernorm.weight", {width}))
                            .to(precision);
    if (shape.attention_bias) {
      layer.projection_bias =
          torch::cat({get("self_attn.q_proj.bias", {queries}) * scale,
                      get("self_attn.k_proj.bias", {keys}), get("self_attn.v_proj.bias", {keys})})
              .to(precision);
    }
    layer.output = get("self_attn.o_proj.weight", {width, queries}).to(precision);
    const Tensor gain = get("post_attention_layernorm.weight", {width});
    layer.gate = (get("mlp.gate_proj.weight", {shape.hidden, width}) * gain).to(precision);
    layer.up = (get("mlp.up_proj.weight", {shape.hidden, width}) * gain).to(precision);
    layer.down = get("mlp.down_proj.weight", {width, shape.hidden}).to(precision);
    layers_.push_back(std::move(layer));
  }
}

Tensor Transformer::normalised(const Tensor& states) const {
  const Tensor square = (states * states).sum(-1, true).to(torch::kFloat) / shape_.width;
  return states * (square + shape_.norm_epsilon).rsqrt().to(states.dtype());
}

Tensor Transformer::states(const Tensor& tokens, const Tensor& positions,
                           const Attend& attend) const {
  const std::int64_t half = shape_.head_width / 2;
  const Tensor steps = torch::arange(half, options().dtype(torch::kFloat)) / -half;
  const Tensor angles = positions.unsqueeze(1).unsqueeze(-1) * torch::pow(shape_.rope_base, steps);
  const Tensor cosines = angles.cos().to(options()).repeat({1, 1, 1, 2});
  const Tensor half_sines = angles.sin().to(options());
  const Tensor sines = torch::cat({-half_sines, half_sines}, -1);
  const auto rotated = [&](const Tensor& heads) {
    return torch::addcmul(heads * cosines, heads.roll(half, -1), sines);
  };

  Tensor states = torch::embedding(embeddings_, tokens);
  for (std::size_t index = 0; index < layers_.size(); ++index) {
    const Layer& layer = layers_[index];
    const auto parts = torch::linear(normalised(states), layer.projections, layer.projection_bias)
                           .unflatten(-1, {-1, shape_.head_width})
                           .split_with_sizes({shape_.heads, shape_.key_heads, shape_.key_heads}, 2);
    const auto heads = [&](std::size_t part) { return parts[part].transpose(1, 2).contiguous(); };
    const Tensor attended = attend(index, rotated(heads(0)), rotated(heads(1)), heads(2));
    states = states + torch::linear(attended.transpose(1, 2).flatten(2), layer.output);
    const Tensor input = normalised(states);
    const Tensor hidden =
        torch::silu(torch::linear(input, layer.gate)) * torch::linear(input, layer.up);
    states = states + torch::linear(hidden, layer.down);
  }
  return states;
}

Tensor Transformer::logits(const Tensor& states) const {
  return torch::linear(normalised(states) * head_gain_, head_);
}

}  // namespace cognate::models
