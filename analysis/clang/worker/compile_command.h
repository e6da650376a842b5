// How a file is compiled: from compile_commands.json, or guessed. A repository is not trusted, so
// only flags that change what the source means are kept.
#pragma once

#include <string>
#include <vector>

namespace cognate::compiler {

struct Command {
  std::string directory;
  std::vector<std::string> arguments;  // the compiler first, which is never run, and the file last
  std::string warning;                 // set if the flags are guessed

  bool operator==(const Command&) const = default;
};

// Throws Error if Clang's own headers are not installed.
Command command_for(const std::string& path, bool is_cpp);

}  // namespace cognate::compiler
