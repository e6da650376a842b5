// Hashes that are the same on every run and machine, so they may be stored.
#pragma once

#include <cstdint>
#include <string_view>

namespace cognate {

std::uint64_t hash_text(std::string_view text);

// Folds `value` into `seed`; the order of values matters.
constexpr std::uint64_t hash_combine(std::uint64_t seed, std::uint64_t value) {
  std::uint64_t mixed = (seed * 0x9E3779B97F4A7C15ULL) + value + 1;
  mixed = (mixed ^ (mixed >> 32U)) * 0xD6E8FEB86659FD93ULL;
  return mixed ^ (mixed >> 32U);
}

}  // namespace cognate
