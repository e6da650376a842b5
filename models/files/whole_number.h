#pragma once

#include <cstdint>

namespace cognate {

// Throws the JSON library's error for any other value. Its own `get` would cut off a fraction, and
// is undefined for one such as 1e30.
std::uint64_t whole_number(const auto& json) {
  return json.template get_ref<const std::uint64_t&>();
}

}  // namespace cognate
