#pragma once

#include <cstdint>

namespace cognate::models {

// Where the networks run. `Auto` takes a GPU when there is one.
enum class Device : std::uint8_t { Auto, Cpu, Cuda };

struct DeviceApi {
  static constexpr const char* kSymbol = "cognate_device";

  // Throws Error if a GPU is asked for and there is none.
  bool (*is_gpu)(Device device);
};

}  // namespace cognate::models
