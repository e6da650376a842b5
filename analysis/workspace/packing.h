// Flat arrays to the bytes of a cache entry and back. The cache returns an entry only to the build
// that wrote it, so the layout needs no version and no checks.
#pragma once

#include <cstddef>
#include <cstring>
#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>

namespace cognate::workspace {

template <typename Array>
concept FlatArray = std::ranges::contiguous_range<Array> &&
                    std::is_trivially_copyable_v<std::ranges::range_value_t<Array>>;

template <FlatArray... Arrays>
std::string pack(const Arrays&... arrays) {
  std::string bytes;
  const auto append = [&](const auto& array) {
    const std::size_t count = array.size();
    bytes.append(reinterpret_cast<const char*>(&count), sizeof(count));
    bytes.append(reinterpret_cast<const char*>(array.data()), count * sizeof(array[0]));
  };
  (append(arrays), ...);
  return bytes;
}

// Fills the same kinds of array, in the same order, as `pack` was given.
template <FlatArray... Arrays>
void unpack(std::string_view bytes, Arrays&... arrays) {
  const auto take = [&](void* into, std::size_t size) {
    bytes.remove_prefix(bytes.copy(static_cast<char*>(into), size));
  };
  const auto fill = [&](auto& array) {
    std::size_t count = 0;
    take(&count, sizeof(count));
    array.resize(count);
    take(array.data(), count * sizeof(array[0]));
  };
  (fill(arrays), ...);
}

}  // namespace cognate::workspace
