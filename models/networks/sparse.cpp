#include "models/networks/sparse.h"

#include <numeric>

namespace cognate::models {
namespace {

using Entry = SparseMatrix::Entry;
using Tensors = std::vector<torch::Tensor>;

Tensors compress(const std::vector<Entry>& entries, std::int64_t lines, std::int32_t Entry::* line,
                 std::int32_t Entry::* index, const torch::TensorOptions& options) {
  const auto count = static_cast<std::int64_t>(entries.size());
  const torch::Tensor indices = torch::empty({count}, torch::kInt);
  const torch::Tensor weights = torch::empty({count}, torch::kFloat);
  const torch::Tensor offsets = torch::zeros({lines + 2}, torch::kInt);
  auto* index_data = indices.data_ptr<std::int32_t>();
  auto* weight_data = weights.data_ptr<float>();
  auto* ends = offsets.data_ptr<std::int32_t>();
  for (const Entry& entry : entries) ++ends[entry.*line + 2];
  std::partial_sum(ends, ends + lines + 2, ends);
  for (const Entry& entry : entries) {
    const std::int32_t at = ends[entry.*line + 1]++;
    index_data[at] = entry.*index;
    weight_data[at] = entry.weight;
  }
  return {indices.to(options.device()), offsets.narrow(0, 0, lines + 1).to(options.device()),
          weights.to(options)};
}

torch::Tensor multiply(const Tensors& matrix, const torch::Tensor& dense) {
  return std::get<0>(torch::embedding_bag(dense.detach().contiguous(), matrix[0], matrix[1],
                                          /*scale_grad_by_freq=*/false, /*mode=*/0,
                                          /*sparse=*/false, matrix[2],
                                          /*include_last_offset=*/true));
}

struct Product : torch::autograd::Function<Product> {
  struct Operands {
    const Tensors& by_row;
    const Tensors& by_column;
  };

  static torch::Tensor forward(torch::autograd::AutogradContext* context,
                               const torch::Tensor& dense, const Operands& matrix) {
    context->saved_data["transpose"] = matrix.by_column;
    return multiply(matrix.by_row, dense);
  }

  static Tensors backward(torch::autograd::AutogradContext* context, const Tensors& gradients) {
    return {multiply(context->saved_data["transpose"].toTensorVector(), gradients[0]), {}};
  }
};

}  // namespace

SparseMatrix::SparseMatrix(const std::vector<Entry>& entries, std::int64_t rows,
                           std::int64_t columns, const torch::TensorOptions& options)
    : by_row_(compress(entries, rows, &Entry::row, &Entry::column, options)) {
  if (torch::GradMode::is_enabled()) {
    by_column_ = compress(entries, columns, &Entry::column, &Entry::row, options);
  }
}

torch::Tensor SparseMatrix::operator*(const torch::Tensor& dense) const {
  if (by_column_.empty()) return multiply(by_row_, dense);
  return Product::apply(dense, Product::Operands{by_row_, by_column_});
}

}  // namespace cognate::models
