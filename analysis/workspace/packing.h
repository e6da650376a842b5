// Numbers and flat arrays to the bytes of a cache entry and back. The cache returns an entry only
// to the build that wrote it, so the layout needs no version and no checks.
#pragma once

#include <cstddef>
#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>

namespace cognate::workspace {

template <typename Array>
concept FlatArray = std::ranges::contiguous_range<Array> &&
                    std::is_trivially_copyable_v<std::ranges::range_value_t<Array>>;
template <typename Value>
concept Packable = FlatArray<Value> || std::is_scalar_v<Value>;

template <Packable... Values>
std::string pack(const Values&... values) {
  std::string bytes;
  const auto put = [&](const void* from, std::size_t size) {
    bytes.append(static_cast<const char*>(from), size);
  };
  const auto append = [&]<typename Value>(const Value& value) {
    if constexpr (FlatArray<Value>) {
      const std::size_t count = value.size();
      put(&count, sizeof(count));
      put(value.data(), count * sizeof(value[0]));
    } else {
      put(&value, sizeof(value));
    }
  };
  (append(values), ...);
  return bytes;
}

// Fills the same kinds of value, in the same order, as `pack` was given. Returns the rest.
template <Packable... Values>
std::string_view unpack(std::string_view bytes, Values&... values) {
  const auto take = [&](void* into, std::size_t size) {
    bytes.remove_prefix(bytes.copy(static_cast<char*>(into), size));
  };
  const auto fill = [&]<typename Value>(Value& value) {
    if constexpr (FlatArray<Value>) {
      std::size_t count = 0;
      take(&count, sizeof(count));
      value.resize(count);
      take(value.data(), count * sizeof(value[0]));
    } else {
      take(&value, sizeof(value));
    }
  };
  (fill(values), ...);
  return bytes;
}

}  // namespace cognate::workspace
