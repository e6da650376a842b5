// Runs the user's own git in one repository, with every program that the repository's
// configuration could start switched off: hooks, the file monitor and filters. Only plumbing is
// run, which uses no pager, external diff or textconv.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "support/platform/process.h"

namespace cognate::workspace {

// Whether git may download what a partial clone lacks.
enum class Network : std::uint8_t { Off, Allowed };

class GitCommand {
 public:
  // For commands that read neither the index nor the working tree.
  explicit GitCommand(const std::filesystem::path& folder);
  // Reads the configuration of the repository, whose top is the folder.
  void configure(Network network);

  platform::Output attempt(const std::vector<std::string>& arguments, std::string input = {}) const;
  // Its output. Throws Error with git's own reason if it fails.
  std::string run(const std::vector<std::string>& arguments, std::string input = {}) const;

  // The remote that a partial clone gets its missing objects from; otherwise empty.
  const std::string& promisor() const { return promisor_; }
  bool may_fetch() const { return may_fetch_; }

 private:
  std::filesystem::path folder_;
  platform::Command command_;
  std::string promisor_;
  bool may_fetch_ = false;
};

// The reason in git's error output, on one line.
std::string git_complaint(const platform::Output& output);

}  // namespace cognate::workspace
