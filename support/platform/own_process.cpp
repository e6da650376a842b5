#include "support/platform/own_process.h"

#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>

#include "support/platform/environment.h"

namespace cognate::platform {

int process_id() { return getpid(); }

double thread_cpu_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) / 1e9);
}

bool is_terminal(std::FILE* stream) {
  return isatty(fileno(stream)) != 0 && own_variable("TERM") != "dumb";
}

std::optional<std::size_t> terminal_width() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return std::nullopt;
  return size.ws_col;
}

int take_standard_output() {
  const int output = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return output;
}

void leave_working_directory() {
  // No source lies under it, so messages name files by their whole paths.
  std::error_code ignored;
  std::filesystem::current_path("/proc", ignored);
}

void limit_memory(std::size_t bytes) {
  const rlimit none{0, 0};
  const rlimit most{bytes, bytes};
  setrlimit(RLIMIT_CORE, &none);
  setrlimit(RLIMIT_DATA, &most);
}

bool run_detached(const std::function<void()>& work) {
  const pid_t child = fork();
  if (child == 0) {
    if (daemon(1, 0) == 0) work();
    std::_Exit(0);
  }
  if (child > 0) waitpid(child, nullptr, 0);
  return child > 0;
}

}  // namespace cognate::platform
