// What a user sets in an editor. A severity overrides the one in `.cognate.toml`.
#pragma once

#include <string>
#include "analysis/generation/text_model.h"

namespace cognate::engine {

struct Preferences {
  std::string clone = "default";
  std::string twin = "default";
  std::string drift = "default";
  std::string test_command;
  std::string repair_model;
  std::string model_url;
  std::string model_key_file;

  generation::ModelChoice server() const { return {model_url, model_key_file}; }

  bool operator==(const Preferences&) const = default;
};

}  // namespace cognate::engine
