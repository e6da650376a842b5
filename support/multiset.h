// Likeness of two sorted lists of hashes, in which repeats count.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace cognate {

using Multiset = std::vector<std::uint64_t>;

inline std::size_t shared_count(const Multiset& one, const Multiset& other) {
  std::size_t shared = 0;
  for (std::size_t i = 0, j = 0; i < one.size() && j < other.size();) {
    const std::uint64_t left = one[i];
    const std::uint64_t right = other[j];
    shared += static_cast<std::size_t>(left == right);
    i += static_cast<std::size_t>(left <= right);
    j += static_cast<std::size_t>(right <= left);
  }
  return shared;
}

// From 0 to 1; at least one list is not empty.
inline double dice(const Multiset& one, const Multiset& other) {
  return 2.0 * static_cast<double>(shared_count(one, other)) /
         static_cast<double>(one.size() + other.size());
}

}  // namespace cognate
