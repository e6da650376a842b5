#include "models/networks/tensors.h"

#include "support/error.h"

namespace cognate::models {
namespace {

template <typename Visit>
void each_tensor(const torch::nn::Module& module, Visit visit) {
  for (const auto& entry : module.named_parameters()) visit(entry.key(), entry.value());
  for (const auto& entry : module.named_buffers()) visit(entry.key(), entry.value());
}

}  // namespace

torch::Device choose_device(Device device) {
  if (device == Device::Cpu) return torch::kCPU;
  if (torch::cuda::is_available()) return torch::kCUDA;
  if (device == Device::Cuda) throw Error("--device cuda: this libtorch finds no CUDA device");
  return torch::kCPU;
}

torch::ScalarType training_precision(torch::Device device) {
#ifdef __x86_64__
  if (device.is_cpu() && __builtin_cpu_supports("avx512bf16")) return torch::kBFloat16;
#endif
  return torch::kFloat;
}

torch::Tensor through(const torch::nn::Linear& layer, const torch::Tensor& input) {
  return torch::linear(input, layer->weight.to(input.dtype()), layer->bias.to(input.dtype()));
}

Inference::Inference(int threads) {
  // OpenMP keeps its setting for each thread.
  if (torch::get_num_threads() != threads) torch::set_num_threads(threads);
}

std::vector<float> values_of(const torch::Tensor& tensor) {
  const torch::Tensor values = tensor.cpu().contiguous();
  return {values.const_data_ptr<float>(), values.const_data_ptr<float>() + values.numel()};
}

void put_tensor(TensorFile& file, const std::string& name, const torch::Tensor& tensor,
                torch::ScalarType precision) {
  const torch::Tensor values = tensor.detach().to(torch::kCPU, precision).contiguous();
  file.arrays[name] = {precision == torch::kHalf ? "F16" : "F32",
                       values.sizes().vec(),
                       {static_cast<const char*>(values.const_data_ptr()), values.nbytes()}};
}

void fill_tensor(const TensorFile& file, const std::string& name, const torch::Tensor& tensor) {
  const TensorFile::Array& array = file.array(name);
  static const std::map<std::string_view, torch::ScalarType> types{
      {"F16", torch::kHalf}, {"BF16", torch::kBFloat16}, {"F32", torch::kFloat}};
  if (array.shape != tensor.sizes().vec() || !types.contains(array.type)) {
    file.refuse(name + " has the wrong shape or type");
  }
  const torch::NoGradGuard no_gradient;
  tensor.copy_(
      torch::from_blob(const_cast<char*>(array.bytes.data()), array.shape, types.at(array.type)));
  if (!std::isfinite(tensor.sum().item<float>())) file.refuse(name + " is not finite");
}

void put_module(TensorFile& file, const std::string& prefix, const torch::nn::Module& module,
                torch::ScalarType precision) {
  each_tensor(module, [&](const std::string& name, const torch::Tensor& tensor) {
    put_tensor(file, prefix + name, tensor, precision);
  });
}

void fill_module(const TensorFile& file, const std::string& prefix, torch::nn::Module& module) {
  each_tensor(module, [&](const std::string& name, const torch::Tensor& tensor) {
    fill_tensor(file, prefix + name, tensor);
  });
}

extern "C" const DeviceApi cognate_device{
    [](Device device) { return choose_device(device).is_cuda(); }};

}  // namespace cognate::models
