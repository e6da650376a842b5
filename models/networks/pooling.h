// One vector for each tree or graph of a batch, from those of its nodes.
#pragma once

#include <torch/types.h>

#include <cstdint>
#include <span>

namespace cognate::models {

// [groups, width]: the greatest of `states` [nodes, width] from each start to the next.
torch::Tensor max_pool(const torch::Tensor& states, std::span<const std::uint32_t> starts);

}  // namespace cognate::models
