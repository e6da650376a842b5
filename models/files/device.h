#pragma once

#include <cstdint>

namespace cognate::models {

// Where the networks run. `Auto` takes a GPU when there is one.
enum class Device : std::uint8_t { Auto, Cpu, Cuda };

}  // namespace cognate::models
