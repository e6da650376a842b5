// Why a part of a change cannot be carried over. Thrown inside this folder, and never out of it.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace cognate::port {

struct Declined : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <typename... Arguments>
[[noreturn]] void decline(fmt::format_string<Arguments...> reason, Arguments&&... arguments) {
  throw Declined(fmt::format(reason, std::forward<Arguments>(arguments)...));
}

}  // namespace cognate::port
