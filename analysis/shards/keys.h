// The hashes by which code is found in shards. A function's are a sample of what its twins and
// copies would share with it, drawn so that any repository draws the same ones.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "analysis/context.h"
#include "analysis/workspace/file.h"

namespace cognate::shards {

// Raise this when the same tree gives other keys.
inline constexpr int kKeysVersion = 1;

struct Key {
  std::uint32_t hash = 0;  // with its kind in the lowest bits
  std::uint32_t unit = 0;  // a function's index plus 1, or 0 for the rest of the file

  auto operator<=>(const Key&) const = default;
};

// Both are sorted, without repeats.
std::vector<Key> stored_keys(const workspace::FilePtr& file, const Context& context);
// For some definitions of one file: every key that a relative of theirs may have stored.
std::vector<Key> sought_keys(const std::vector<workspace::FunctionRef>& definitions,
                             const Context& context);

// Whether neither it nor a function beside it can show that another repository's file is a port.
bool is_too_small_to_follow(const workspace::FunctionRef& definition);

// What it says that two units share the key, if `holders` have it in all. 0 for nothing.
std::uint8_t weight_of(std::uint32_t key, std::size_t holders);
// Two units whose shared keys weigh this much are worth comparing.
inline constexpr std::uint32_t kLeastSharedWeight = 24;

// Whether it is the name of a constant, a test or a trivial function, which no scan follows.
bool is_name(std::uint32_t key);

}  // namespace cognate::shards
