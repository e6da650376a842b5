// A sparse matrix that mixes the rows of a dense one. Looking up tokens, summing a node's children
// and pooling are all this one product, whose gradient is the same product transposed; libtorch's
// own gradients for them sort their indices and take several times as long.
#pragma once

#include <torch/torch.h>

#include <cstdint>
#include <vector>

namespace cognate::models {

class SparseMatrix {
 public:
  struct Entry {
    std::int32_t row;
    std::int32_t column;
    float weight;
  };

  SparseMatrix(const std::vector<Entry>& entries, std::int64_t rows, std::int64_t columns,
               const torch::TensorOptions& options);

  // [rows, columns] x [columns, width]
  torch::Tensor operator*(const torch::Tensor& dense) const;

 private:
  // Each is indices, offsets and weights; the transpose only while gradients are on.
  std::vector<torch::Tensor> by_row_;
  std::vector<torch::Tensor> by_column_;
};

}  // namespace cognate::models
