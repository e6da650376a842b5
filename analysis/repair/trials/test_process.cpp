#include "analysis/repair/trials/test_process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/inotify.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <fstream>
#include <iterator>

#include "analysis/context.h"
#include "analysis/syntax/characters.h"
#include "models/files/library.h"
#include "support/error.h"

namespace cognate::repair {
namespace {

constexpr std::size_t kKeptOutput = std::size_t{64} << 10U;
constexpr int kPollMilliseconds = 4;
// Where the launcher expects the tripwire.
constexpr int kWatchDescriptor = 3;

// The watcher reads a pipe that closes only when Cognate is gone, and then ends the whole group.
constexpr const char* kSupervisor = R"(
exec 3<&0 </dev/null
(read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 &
cd "$1" && COGNATE_TRIAL="$2" exec sh -c "$3" 3<&-)";

class Pipe {
 public:
  Pipe() {
    if (pipe2(ends_.data(), O_CLOEXEC) != 0)
      throw Error("cannot run the tests: too many open files");
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    for (const int end : ends_) close(end);
  }

  int reader() const { return ends_[0]; }
  int writer() const { return ends_[1]; }

 private:
  std::array<int, 2> ends_{};
};

// Tells whether a file was opened. The launcher sets it, since only it sees the sandbox's files.
class Tripwire {
 public:
  Tripwire() : events_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {}
  Tripwire(const Tripwire&) = delete;
  Tripwire& operator=(const Tripwire&) = delete;
  ~Tripwire() { close(events_); }

  int descriptor() const { return events_; }
  // Editors may have used up the user's share of watches.
  bool can_be_set() const {
    const int watch = inotify_add_watch(events_, "/", IN_DELETE_SELF);
    return watch >= 0 && inotify_rm_watch(events_, watch) == 0;
  }
  bool was_tripped() const {
    for (inotify_event event{}; read(events_, &event, sizeof(event)) > 0;) {
      if ((event.mask & IN_OPEN) != 0) return true;
    }
    return false;
  }

 private:
  int events_;
};

// A child that left the process group, as under `timeout` or `setsid`, still bears the mark.
void kill_marked(const std::string& mark) {
  const std::string entry = "COGNATE_TRIAL=" + mark + '\0';
  std::error_code ignored;
  for (const auto& process : std::filesystem::directory_iterator("/proc", ignored)) {
    const std::string name = process.path().filename();
    if (!syntax::is_digit(name[0])) continue;
    std::string environment;
    std::getline(std::ifstream(process.path() / "environ"), environment, '\xFF');
    if (environment.find(entry) != std::string::npos) kill(std::stoi(name), SIGKILL);
  }
}

// Waits that long for output, and returns whether there was any.
bool read_some(int pipe, int milliseconds, std::string& output) {
  pollfd wanted{pipe, POLLIN, 0};
  std::array<char, kKeptOutput> buffer{};
  const ssize_t size =
      poll(&wanted, 1, milliseconds) > 0 ? read(pipe, buffer.data(), buffer.size()) : 0;
  if (size > 0) output.append(buffer.data(), size);
  if (output.size() > 2 * kKeptOutput) output.erase(0, output.size() - kKeptOutput);
  return size > 0;
}

}  // namespace

std::filesystem::path launcher_path() {
  return models::install_prefix() / "libexec" / "cognate-sandbox";
}

Outcome run_command(Launch launch, Seconds timeout, const std::stop_token& stop) {
  static std::atomic<std::uint64_t> runs;
  const std::string mark = fmt::format("{}-{}", getpid(), ++runs);
  const Pipe lifeline;
  const Pipe output;
  std::optional<Tripwire> tripwire;
  if (launch.watched && !tripwire.emplace().can_be_set()) tripwire.reset();
  std::vector<std::string> arguments = std::move(launch.confinement);
  arguments.insert(arguments.begin(), launcher_path());
  if (tripwire) arguments.insert(arguments.end(), {"--watch", *launch.watched});
  arguments.insert(arguments.end(),
                   {"--", "/bin/sh", "-c", kSupervisor, "sh", launch.folder, mark, launch.command});

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, lifeline.reader(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.writer(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.writer(), STDERR_FILENO);
  if (tripwire)
    posix_spawn_file_actions_adddup2(&actions, tripwire->descriptor(), kWatchDescriptor);
  // The tests must not inherit the signals that Cognate ignores or blocks.
  sigset_t all;
  sigset_t none;
  sigfillset(&all);
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  const int failure =
      posix_spawn(&child, arguments[0].c_str(), &actions, &attributes, c_strings(arguments).data(),
                  c_strings(launch.environment).data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (failure != 0)
    throw Error(
        fmt::format("cannot start {}: {}", arguments[0], std::generic_category().message(failure)));

  Outcome outcome;
  while (!outcome.status && outcome.took < timeout && !stop.stop_requested()) {
    read_some(output.reader(), kPollMilliseconds, outcome.output);
    if (int status = 0; waitpid(child, &status, WNOHANG) == child)
      outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    outcome.took = std::chrono::steady_clock::now() - start;
  }
  kill(-child, SIGKILL);
  kill_marked(mark);
  if (!outcome.status) waitpid(child, nullptr, 0);
  read_some(output.reader(), 0, outcome.output);
  if (stop.stop_requested()) throw Cancelled();
  outcome.missed_file = tripwire && !tripwire->was_tripped();
  return outcome;
}

}  // namespace cognate::repair
