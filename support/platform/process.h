// Runs other programs, without a shell. Safe to call from many threads.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/platform/environment.h"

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

// A program that runs beside this one, and is killed with this object.
class Child {
 public:
  enum class Group : bool { Shared, Own };  // all of its own group is killed with it

  // It gets `descriptors` as its 0, 1, 2 and so on, and the null device for a negative one.
  // Throws Error if it cannot start.
  Child(const std::vector<std::string>& arguments, const Environment& environment,
        const std::vector<int>& descriptors, Group group);
  Child(const Child&) = delete;
  ~Child();

  // As in Output, and nothing while it runs.
  std::optional<int> status();

 private:
  int id_ = 0;
  Group group_;
  std::optional<int> status_;
};

bool is_running(int process_id);

}  // namespace cognate::platform
