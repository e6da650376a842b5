// Where the tests run on a candidate patch, which is arbitrary code. They can read what the user
// can, and all that they write is thrown away or denied.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/repair/trials/scratch.h"
#include "support/platform/confined_command.h"

namespace cognate::repair {

using platform::Outcome;
using platform::Seconds;

struct TestCommand {
  std::string text;  // for `sh`
  std::filesystem::path folder;
  Environment environment = own_environment();
  bool confined = true;  // false only at the user's own wish
};

enum class Isolation {
  Mounts,    // a mount namespace shows the copy at the project's own path
  Landlock,  // the copy has another path, and nothing else can be written
  None,
};

// What all the sandboxes of one search have in common.
struct SandboxPlan {
  // Takes the best isolation that the system allows. Throws Error if it allows none, or if the
  // project cannot be copied.
  SandboxPlan(TestCommand command, const std::filesystem::path& file, const std::stop_token& stop);

  TestCommand command;
  std::filesystem::path root;       // the repository, or else the command's folder
  std::filesystem::path temporary;  // where the sandboxes go
  Isolation isolation = Isolation::None;
  bool layered = false;  // the root is not copied, but gets a copy-on-write layer
  // Outside the root: the folders that get such a layer, or the devices that Landlock allows.
  std::vector<std::filesystem::path> writable;
  std::string no_mounts;  // why the system allows no mount namespace
};

class Sandbox {
 public:
  // The plan must outlive it. Throws Error, or Cancelled.
  Sandbox(const SandboxPlan& plan, std::stop_token stop);

  // `file` lies within the root. Each version gets a later whole second, or caches such as Python's
  // would miss the change.
  void write(const std::filesystem::path& file, std::string_view bytes);
  // With `watched`, the outcome says whether the tests opened the sandbox's version of that file.
  Outcome run(const TestCommand& command, Seconds timeout,
              const std::optional<std::filesystem::path>& watched = {}) const;
  Outcome run(Seconds timeout, const std::optional<std::filesystem::path>& watched = {}) const {
    return run(plan_.command, timeout, watched);
  }
  // What the tests have written at that path within the root, if anything.
  std::optional<std::string> written_at(const std::filesystem::path& file) const;
  // The path by which the tests know one of the user's.
  std::filesystem::path as_seen(const std::filesystem::path& path) const;
  // The user's files that the sandbox no longer shows as they are.
  std::set<std::filesystem::path> changed_files() const;

  const std::filesystem::path& scratch() const { return scratch_.path(); }

 private:
  std::vector<std::string> confinement() const;

  const SandboxPlan& plan_;
  std::stop_token stop_;
  Scratch scratch_;
  std::filesystem::path copy_;  // of the root, or its layer
  FileTimes copied_;
  std::filesystem::file_time_type stamp_ = std::filesystem::file_time_type::clock::now();
};

}  // namespace cognate::repair
