#include "analysis/workspace/git/git_command.h"

#include <fmt/format.h>

#include <cstdlib>

#include "analysis/workspace/disk.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::workspace {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kNul("\0", 1);

// Whether the setting makes a fetch start a program.
bool steers_fetching(std::string_view key) {
  const std::string_view name = key.substr(key.rfind('.') + 1);
  return key.starts_with("protocol.") ||
         is_one_of(name, "sshcommand gitproxy askpass alternaterefscommand helper uploadpack vcs");
}

bool holds_working_directory(const fs::path& top) {
  return nearest_holding(fs::current_path(), ".git") == top;
}

}  // namespace

GitCommand::GitCommand(const fs::path& folder)
    : folder_(folder),
      command_{{"git", "-C", folder.string(), "--literal-pathspecs", "-c", "core.fsmonitor=", "-c",
                "core.hooksPath=/dev/null", "-c", "gc.auto=0", "-c", "maintenance.auto=false", "-c",
                "fetch.negotiationAlgorithm=noop"},
               {{"LC_ALL", "C"},
                {"GIT_OPTIONAL_LOCKS", "0"},
                {"GIT_TERMINAL_PROMPT", "0"},
                {"GIT_DISCOVERY_ACROSS_FILESYSTEM", "1"},
                {"GIT_NO_LAZY_FETCH", "1"},
                {"GIT_ALLOW_PROTOCOL", ""},
                {"COGNATE_NOTHING", ""}}} {
  // A hook is given these for its own repository, and they would misdirect git in any other.
  for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE",
                           "GIT_PREFIX", "GIT_GLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"})
    command_.environment[name] = std::nullopt;
}

void GitCommand::configure(Network network) {
  may_fetch_ = network == Network::Allowed;
  const std::string listing = run({"config", "--list", "--show-scope", "--name-only", "-z"});
  const std::vector<std::string_view> fields = split(listing, kNul);
  for (std::size_t at = 0; at + 1 < fields.size(); at += 2) {
    const std::string_view key = fields[at + 1];
    if (key.starts_with("filter."))
      command_.arguments.push_back(fmt::format("--config-env={}=COGNATE_NOTHING", key));
    if (key.starts_with("remote.") && key.ends_with(".promisor"))
      promisor_ = key.substr(key.find('.') + 1, key.rfind('.') - key.find('.') - 1);
    if (is_one_of(fields[at], "local worktree") && steers_fetching(key)) may_fetch_ = false;
  }
  if (may_fetch_) {
    command_.environment.erase("GIT_NO_LAZY_FETCH");
    command_.environment.erase("GIT_ALLOW_PROTOCOL");
  }
  // `git commit -a` gives its hooks an index of their own.
  if (holds_working_directory(folder_)) command_.environment.erase("GIT_INDEX_FILE");
}

platform::Output GitCommand::attempt(const std::vector<std::string>& arguments,
                                     std::string input) const {
  platform::Command command = command_;
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  command.input = std::move(input);
  return platform::run(command);
}

std::string GitCommand::run(const std::vector<std::string>& arguments, std::string input) const {
  platform::Output output = attempt(arguments, std::move(input));
  if (output.status != 0) {
    throw Error(fmt::format("git {} fails in {}: {}", arguments.front(), folder_.string(),
                            git_complaint(output)));
  }
  return std::move(output.out);
}

std::string git_complaint(const platform::Output& output) {
  std::string complaint;
  for (const std::string_view line : split(output.err, "\n")) {
    if (line.starts_with("warning:") || line.starts_with("hint:")) continue;
    complaint += complaint.empty() ? "" : " ";
    complaint += trim(line.starts_with("fatal:") ? line.substr(line.find(':') + 1) : line);
  }
  return complaint.empty() ? fmt::format("exit status {}", output.status) : complaint;
}

}  // namespace cognate::workspace
