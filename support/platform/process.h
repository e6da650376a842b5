// Runs a program to its end, without a shell. Safe to call from many threads.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cognate::platform {

struct Command {
  std::vector<std::string> arguments;  // the first is looked up on PATH
  // Changes to this process's environment; a variable without a value is removed.
  std::map<std::string, std::optional<std::string>> environment;
  std::string input;
};

struct Output {
  int status = 0;  // 128 and the signal's number after a crash
  std::string out;
  std::string err;
};

// Throws Error if the program cannot be started.
Output run(const Command& command);

}  // namespace cognate::platform
