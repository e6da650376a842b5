// What a user sets in an editor. A severity overrides the one in `.cognate.toml`.
#pragma once

#include <string>

namespace cognate::engine {

struct Preferences {
  std::string clone = "default";
  std::string twin = "default";
  std::string drift = "default";
  std::string test_command;
  std::string repair_model;

  bool operator==(const Preferences&) const = default;
};

}  // namespace cognate::engine
