#include "cli/command.h"

#include <algorithm>
#include <utility>

namespace cognate::cli {
namespace {

constinit const Command* latest_command = nullptr;

}  // namespace

Command::Command(std::string_view name, std::string_view summary, Setup setup) noexcept
    : name(name), summary(summary), setup(setup), next_(std::exchange(latest_command, this)) {}

std::vector<const Command*> Command::all() {
  std::vector<const Command*> commands;
  for (const Command* command = latest_command; command != nullptr; command = command->next_) {
    commands.push_back(command);
  }
  std::ranges::sort(commands, {}, &Command::name);
  return commands;
}

}  // namespace cognate::cli
