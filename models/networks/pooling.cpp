#include "models/networks/pooling.h"

#include <vector>

namespace cognate::models {

torch::Tensor max_pool(const torch::Tensor& states, std::span<const std::uint32_t> starts) {
  std::vector<torch::Tensor> rows;
  const torch::Tensor values = states.detach();
  if (!at::GradMode::is_enabled()) {
    for (std::size_t group = 0; group + 1 < starts.size(); ++group)
      rows.push_back(values.slice(0, starts[group], starts[group + 1]).amax(0));
    return torch::stack(rows);
  }
  // The gradient reaches only the winners, so find them first without it.
  const std::int64_t width = states.size(1);
  for (std::size_t group = 0; group + 1 < starts.size(); ++group) {
    const std::int64_t start = starts[group];
    const std::int64_t count = starts[group + 1] - start;
    const torch::Tensor image =
        values.narrow(0, start, count).view({1, count, 1, width}).permute({0, 3, 1, 2});
    rows.push_back(std::get<1>(torch::max_pool2d_with_indices(image, {count, 1})).view(-1) + start);
  }
  return states.gather(0, torch::stack(rows));
}

}  // namespace cognate::models
