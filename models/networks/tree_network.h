// The tree encoder's network, shared by inference and training.
#pragma once

#include <torch/torch.h>

#include <unordered_map>

#include "models/files/tree_encoder.h"
#include "models/networks/sparse.h"

namespace cognate::models {

class TreeNetwork : public torch::nn::Module {
 public:
  // `vocabulary` lists the tokens that have a row of their own; the others share a few by hash.
  TreeNetwork(const TreeEncoderSettings& settings, std::vector<std::uint32_t> vocabulary);

  static std::unique_ptr<TreeNetwork> read(const TensorFile& weights);
  TensorFile to_file() const;

  // What the network sees of a node's token: 0 if nothing.
  static std::uint32_t seen_token(const TreeEncoderSettings& settings, std::uint32_t token,
                                  std::size_t slot, std::uint32_t language);

  // [trees, output_width], each row of unit length.
  torch::Tensor forward(const Forest& trees, const std::vector<std::uint32_t>& languages,
                        torch::ScalarType precision) const;

  const TreeEncoderSettings& settings() const { return settings_; }

 private:
  std::vector<SparseMatrix::Entry> token_entries(const Forest& trees,
                                                 const std::vector<std::uint32_t>& languages) const;
  std::vector<SparseMatrix::Entry> window_entries(const Forest& trees) const;

  TreeEncoderSettings settings_;
  std::vector<std::uint32_t> vocabulary_;
  std::unordered_map<std::uint32_t, std::int32_t> rows_;
  torch::Tensor tokens_;  // [vocabulary + shared rows, width]
  std::vector<torch::nn::Linear> convolutions_;
  torch::nn::Linear output_{nullptr};
};

}  // namespace cognate::models
