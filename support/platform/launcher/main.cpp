// cognate-sandbox confines itself, and then becomes the command. It is a program of its own because
// a process with threads cannot enter a user namespace.
//
//   cognate-sandbox [OPTION...] -- PROGRAM [ARGUMENT...]
//
//   --layer, --optional-layer, --bind, --read-only-bind SOURCE TARGET   see Mount
//   --writable PATH   confines by Landlock
//   --watch FILE      has the inotify instance on descriptor 3 report each opening of that file
#include <fcntl.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <cstdio>
#include <map>
#include <stdexcept>
#include <string_view>

#include "support/platform/launcher/confinement.h"

namespace cognate::launcher {
namespace {

namespace fs = std::filesystem;

constexpr int kWatchDescriptor = 3;
// As `env` has it.
constexpr int kCannotStart = 125;

// An open file or an editor's connection would be a way out.
void keep_only_standard_streams() {
  for (const auto& entry : fs::directory_iterator("/proc/self/fd")) {
    const int descriptor = std::stoi(entry.path().filename());
    if (descriptor > STDERR_FILENO) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  }
}

void launch(char** arguments) {
  const std::map<std::string_view, Mount::Kind> kinds{
      {"--layer", Mount::Kind::Layer},
      {"--optional-layer", Mount::Kind::OptionalLayer},
      {"--bind", Mount::Kind::Bind},
      {"--read-only-bind", Mount::Kind::ReadOnlyBind}};
  const auto next = [&] {
    if (*arguments == nullptr) throw std::invalid_argument("too few arguments");
    return *arguments++;
  };
  std::vector<Mount> mounts;
  std::vector<fs::path> writable;
  const char* watched = nullptr;
  for (std::string_view option = next(); option != "--"; option = next()) {
    if (kinds.contains(option)) {
      mounts.push_back({kinds.at(option), next(), next()});
    } else if (option == "--writable") {
      writable.emplace_back(next());
    } else if (option == "--watch") {
      watched = next();
    } else {
      throw std::invalid_argument("unknown option " + std::string(option));
    }
  }
  char** command = arguments;
  const std::string program = next();

  if (!mounts.empty()) confine_by_mounts(mounts);
  if (!writable.empty()) confine_by_landlock(writable);
  if (watched != nullptr)
    check(inotify_add_watch(kWatchDescriptor, watched, IN_OPEN | IN_ONESHOT), watched);
  keep_only_standard_streams();
  check(execv(program.c_str(), command), program);
}

}  // namespace
}  // namespace cognate::launcher

int main(int /*argc*/, char** argv) {
  try {
    cognate::launcher::launch(argv + 1);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  return cognate::launcher::kCannotStart;
}
