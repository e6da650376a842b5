// The shortest edit script between two sequences (Myers, 1986).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace cognate {

// Items [old_begin, old_end) give way to [new_begin, new_end).
struct Hunk {
  std::uint32_t old_begin = 0;
  std::uint32_t old_end = 0;
  std::uint32_t new_begin = 0;
  std::uint32_t new_end = 0;

  bool operator==(const Hunk&) const = default;
};

// In order, with equal items between any two. Sequences that differ in thousands of items get one
// hunk between their common start and end, which bounds the time and the memory.
std::vector<Hunk> diff(std::span<const std::uint64_t> before, std::span<const std::uint64_t> after);

inline constexpr std::uint32_t kUnmatched = UINT32_MAX;

// For each of `size` earlier items, its index among the later ones, or kUnmatched.
std::vector<std::uint32_t> matches_of(const std::vector<Hunk>& hunks, std::size_t size);

}  // namespace cognate
