// How a command joins the program: its file defines one `Command` at namespace scope.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <string_view>
#include <vector>

namespace cognate::cli {

inline constexpr int kDone = 0;
inline constexpr int kGateFailed = 1;
inline constexpr int kBadInput = 2;

// Runs a command whose options are parsed, and returns the exit status. It may throw Error.
using Action = std::function<int()>;

class Command {
 public:
  // Declares the command's options on `app`.
  using Setup = Action (*)(CLI::App& app);

  // A name of two words, such as "train encoder", nests the command under the first. A command
  // that only holds others has no setup.
  Command(std::string_view name, std::string_view summary, Setup setup = nullptr) noexcept;

  // Sorted by name.
  static std::vector<const Command*> all();

  std::string_view name;
  std::string_view summary;
  Setup setup;

 private:
  const Command* next_;
};

}  // namespace cognate::cli
