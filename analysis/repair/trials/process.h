// Runs the user's test command under a deadline. However it ends, even if Cognate is killed, what
// it started dies with it.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>

namespace cognate::repair {

using Seconds = std::chrono::duration<double>;

struct Outcome {
  std::optional<int> status;  // none if it ran out of time
  std::string output;         // the end of both streams
  Seconds took{};

  bool passed() const { return status == 0; }
};

// Through `sh -c`, with no input. Throws Cancelled once a stop is requested.
Outcome run_command(const std::string& command, const std::filesystem::path& folder,
                    Seconds timeout, const std::stop_token& stop);

}  // namespace cognate::repair
