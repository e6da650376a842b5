#include "analysis/clang/worker_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <string>
#include <system_error>

#include "models/files/library.h"
#include "support/error.h"

namespace cognate::compiler {

std::filesystem::path worker_path() {
  const char* chosen = std::getenv("COGNATE_CLANG_WORKER");
  if (chosen != nullptr && *chosen != '\0') return chosen;
  return models::install_prefix() / "libexec" / "cognate-clang";
}

WorkerProcess::WorkerProcess(const Environment& environment) {
  std::string program = worker_path();
  const auto fail = [&](int cause) {
    throw Error("cannot start " + program + ": " + std::generic_category().message(cause));
  };
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail(errno);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  // The server's own output is the protocol, and a pragma can make Clang print.
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  const std::array<char*, 2> arguments = {program.data(), nullptr};
  const int failure = posix_spawn(&process_, program.c_str(), &actions, nullptr, arguments.data(),
                                  c_strings(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (failure != 0) {
    close(ends[0]);
    fail(failure);
  }
  socket_ = ends[0];
}

WorkerProcess::~WorkerProcess() {
  kill(process_, SIGKILL);
  close(socket_);
  while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

}  // namespace cognate::compiler
