// A CUDA device for a libtorch that has none. It computes with the CPU's kernels, but is as strict
// as a GPU about where tensors are: an operation refuses a mix of devices, and the host crashes if
// it reads the device's memory. It shows nothing about CUDA's own kernels, or about speed.
#include <ATen/ATen.h>
#include <ATen/CPUGeneratorImpl.h>
#include <ATen/EmptyTensor.h>
#include <ATen/NativeFunctions.h>
#include <ATen/detail/CUDAHooksInterface.h>
#include <ATen/native/CPUFallback.h>
#include <c10/core/impl/DeviceGuardImplInterface.h>
#include <torch/library.h>

#include <bit>
#include <cstdlib>

namespace at {

struct CUDAHooks : CUDAHooksInterface {
  explicit CUDAHooks(CUDAHooksArgs) {}
  void init() const override {}
  bool isBuilt() const override { return true; }
  bool isAvailable() const override { return true; }
  bool hasCUDA() const override { return true; }
  bool hasPrimaryContext(DeviceIndex) const override { return true; }
  DeviceIndex deviceCount() const override { return 1; }
  const Generator& getDefaultGenerator(DeviceIndex) const override {
    return detail::getDefaultCPUGenerator();
  }
};
REGISTER_CUDA_HOOKS(CUDAHooks)

}  // namespace at

namespace {

using at::Tensor;
template <typename T>
using Optional = std::optional<T>;

const c10::Device kGpu(c10::kCUDA, 0);

// Turns an address into one that the processor refuses, and back.
void* flipped(void* address) {
  return std::bit_cast<void*>(std::bit_cast<std::uintptr_t>(address) ^ (1ULL << 62U));
}

struct Memory : c10::Allocator {
  c10::DataPtr allocate(std::size_t bytes) override {
    void* block = std::malloc(bytes);
    return {flipped(block), block, std::free, kGpu};
  }
  void copy_data(void* to, const void* from, std::size_t bytes) const override {
    default_copy_data(flipped(to), flipped(const_cast<void*>(from)), bytes);
  }
} memory;

struct OneDevice : c10::impl::NoOpDeviceGuardImpl<c10::kCUDA> {
  c10::Device getDevice() const override { return kGpu; }
  c10::Device exchangeDevice(c10::Device) const override { return kGpu; }
  c10::Stream getStream(c10::Device) const noexcept override {
    return c10::Stream(c10::Stream::DEFAULT, kGpu);
  }
  c10::Stream getDefaultStream(c10::Device device) const override { return getStream(device); }
  c10::Stream exchangeStream(c10::Stream stream) const noexcept override { return stream; }
  void record(void**, const c10::Stream&, c10::DeviceIndex, c10::EventFlag) const override {}
  void block(void*, const c10::Stream&) const override {}
};
C10_REGISTER_GUARD_IMPL(CUDA, OneDevice)

Tensor empty(at::IntArrayRef size, Optional<at::ScalarType> type, Optional<at::Layout>,
             Optional<at::Device>, Optional<bool>, Optional<at::MemoryFormat> format) {
  return at::detail::empty_generic(size, &memory, c10::DispatchKeySet(c10::DispatchKey::CUDA),
                                   c10::dtype_or_default(type), format);
}

Tensor empty_strided(at::IntArrayRef size, at::IntArrayRef stride, Optional<at::ScalarType> type,
                     Optional<at::Layout>, Optional<at::Device>, Optional<bool>) {
  return at::detail::empty_strided_generic(size, stride, &memory,
                                           c10::DispatchKeySet(c10::DispatchKey::CUDA),
                                           c10::dtype_or_default(type));
}

// No caller here resizes a tensor whose values it still needs.
// NOLINTBEGIN(bugprone-return-const-ref-from-parameter): libtorch fixes the signature
const Tensor& resize(const Tensor& tensor, at::IntArrayRef size, Optional<at::MemoryFormat>) {
  if (tensor.sizes() == size) return tensor;
  auto* inner = tensor.unsafeGetTensorImpl();
  inner->set_storage_keep_dtype(at::empty(size, tensor.options()).storage());
  inner->set_storage_offset(0);
  inner->set_sizes_contiguous(size);
  return tensor;
}
// NOLINTEND(bugprone-return-const-ref-from-parameter)

Tensor on_host(const Tensor& tensor) {
  if (tensor.is_cpu()) return tensor;
  return at::from_blob(tensor.numel() == 0 ? nullptr : flipped(tensor.data_ptr()), tensor.sizes(),
                       tensor.strides(), tensor.options().device(at::kCPU));
}

Tensor& copy(Tensor& to, const Tensor& from, bool) {
  on_host(to).copy_(on_host(from));
  return to;
}

Tensor copy_back(const Tensor& from, const Tensor& to) {
  return on_host(to.resize_(from.sizes())).copy_(from);
}

// Only CUDA has this kernel.
std::tuple<Tensor, Tensor, Tensor> lstm_cell(const Tensor& input, const Tensor& hidden,
                                             const Tensor& cell, const Optional<Tensor>& input_bias,
                                             const Optional<Tensor>& hidden_bias) {
  const auto gates = (input + hidden + *input_bias + *hidden_bias).chunk(4, 1);
  const Tensor next = (gates[1].sigmoid() * cell) + (gates[0].sigmoid() * gates[2].tanh());
  return {gates[3].sigmoid() * next.tanh(), next, Tensor()};
}

void run_on_cpu(const c10::OperatorHandle& operation, torch::jit::Stack* stack) {
  const auto check = [&](const Tensor& tensor) {
    TORCH_CHECK(!tensor.defined() || tensor.is_cuda() || tensor.dim() == 0,
                operation.operator_name(), " was given tensors on two devices");
  };
  for (const c10::IValue& value : torch::jit::last(*stack, operation.schema().arguments().size())) {
    if (value.isTensor()) check(value.toTensor());
    if (value.isTensorList()) std::ranges::for_each(value.toTensorVector(), check);
  }
  at::native::cpu_fallback(operation, stack, /*error_on_views=*/true);
}

TORCH_LIBRARY_IMPL(aten, CUDA, library) {
  library.impl("empty.memory_format", empty);
  library.impl("empty_strided", empty_strided);
  library.impl("resize_", resize);
  library.impl("copy_", copy);
  library.impl("_copy_from_and_resize", copy_back);
  library.impl("as_strided", at::native::as_strided_tensorimpl);
  library.impl("view", at::native::view);
  library.impl("unfold", at::native::unfold);
  library.impl("_reshape_alias", at::native::_reshape_alias);
  library.impl("_thnn_fused_lstm_cell", lstm_cell);
}

TORCH_LIBRARY_IMPL(aten, AutogradCUDA, library) {
  library.impl("_thnn_fused_lstm_cell", lstm_cell);
}

TORCH_LIBRARY_IMPL(_, CUDA, library) {
  library.fallback(torch::CppFunction::makeFromBoxedFunction<run_on_cpu>());
}

}  // namespace
