// Between libtorch and the plain arrays and files of the rest of Cognate.
#pragma once

#include <torch/torch.h>

#include <span>
#include <string>
#include <vector>

#include "models/files/device.h"
#include "models/files/tensor_file.h"

namespace cognate::models {

// Throws Error if a GPU is asked for and there is none.
torch::Device choose_device(Device device);

// bfloat16 kernels are compiled anew for each shape, so networks round their sizes up.
constexpr std::int64_t round_up(std::int64_t size, std::int64_t step) {
  return (size + step - 1) / step * step;
}

// bfloat16 where the hardware multiplies it faster, else float32.
torch::ScalarType training_precision(torch::Device device);

// A layer applied in the precision of its input.
torch::Tensor through(const torch::nn::Linear& layer, const torch::Tensor& input);

// While it lives, this thread runs networks without gradients and, unless asked, without
// libtorch's thread pool, which would fight Cognate's own.
class Inference {
 public:
  explicit Inference(int threads = 1);

 private:
  c10::InferenceMode mode_;
};

// A view of the values on the CPU, or a copy on another device.
template <typename T>
torch::Tensor view_of(std::span<const T> values, torch::Device device) {
  return torch::from_blob(const_cast<T*>(values.data()), {static_cast<std::int64_t>(values.size())},
                          c10::CppTypeToScalarType<T>::value)
      .to(device);
}

// The values of a float32 tensor on any device.
std::vector<float> values_of(const torch::Tensor& tensor);

// `precision` is kFloat or kHalf.
void put_tensor(TensorFile& file, const std::string& name, const torch::Tensor& tensor,
                torch::ScalarType precision = torch::kFloat);
// Throws Error unless the file has finite values in the shape of `tensor`.
void fill_tensor(const TensorFile& file, const std::string& name, const torch::Tensor& tensor);

// A module's parameters and buffers, by their names after `prefix`.
void put_module(TensorFile& file, const std::string& prefix, const torch::nn::Module& module,
                torch::ScalarType precision = torch::kFloat);
void fill_module(const TensorFile& file, const std::string& prefix, torch::nn::Module& module);

}  // namespace cognate::models
