// Between libtorch and the plain arrays and files of the rest of Cognate.
#pragma once

#include <torch/torch.h>

#include <span>
#include <string>

#include "models/files/device.h"
#include "models/files/tensor_file.h"

namespace cognate::models {

// Throws Error if a GPU is asked for and there is none.
torch::Device choose_device(Device device);

// bfloat16 where the hardware multiplies it faster, else float32.
torch::ScalarType training_precision(torch::Device device);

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
