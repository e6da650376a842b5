// What each libFuzzer target shares. A target defines `fuzz`, which may refuse its input with
// Error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "support/error.h"

namespace cognate::tests {

void fuzz(std::string_view input);

inline void require(bool holds) {
  if (!holds) std::abort();
}

// Removes the first line from `input`, and returns it.
inline std::string_view take_line(std::string_view& input) {
  const std::string_view line = input.substr(0, input.find('\n'));
  input.remove_prefix(line.size() + (line.size() < input.size() ? 1 : 0));
  return line;
}

}  // namespace cognate::tests

// NOLINTNEXTLINE(misc-definitions-in-headers): each target is one file.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    cognate::tests::fuzz({reinterpret_cast<const char*>(data), size});
  } catch (const cognate::Error&) {
    return 0;
  }
  return 0;
}
