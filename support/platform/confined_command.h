// Runs a shell command through the launcher, under a deadline. However it ends, even if Cognate is
// killed, what it started dies with it.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "support/platform/environment.h"

namespace cognate::platform {

using Seconds = std::chrono::duration<double>;

struct Launch {
  std::string command;
  std::filesystem::path folder;
  Environment environment;
  std::vector<std::string> confinement;  // the launcher's options
  std::optional<std::filesystem::path> watched;
};

struct Outcome {
  std::optional<int> status;  // none if it ran out of time
  std::string output;         // the end of both streams
  Seconds took{};
  // By the kernel's account, it never opened the watched file. False if that is not known.
  bool missed_file = false;

  bool passed() const { return status == 0; }
};

// The program that confines a command.
std::filesystem::path launcher_path();

// Through `sh -c`, with no input. A stop ends it as its deadline would.
Outcome run_command(Launch launch, Seconds timeout, const std::stop_token& stop);

}  // namespace cognate::platform
