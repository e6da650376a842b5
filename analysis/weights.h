// Reading the weights of a network that learned from unified trees.
#pragma once

#include <filesystem>
#include <string_view>

#include "models/files/tensor_file.h"

namespace cognate {

// Throws Error, naming the file, if it is damaged, does not hold `content`, or was trained on
// another version of the tree.
models::TensorFile read_weights(const std::filesystem::path& path, std::string_view content);
models::TensorFile built_in_weights(std::string_view content);

}  // namespace cognate
