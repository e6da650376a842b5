#include "support/platform/confined_command.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <fstream>

#include "support/error.h"
#include "support/platform/descriptor.h"
#include "support/platform/library.h"
#include "support/platform/process.h"

namespace cognate::platform {
namespace {

constexpr std::size_t kKeptOutput = std::size_t{64} << 10U;
constexpr int kPollMilliseconds = 4;

// The watcher reads a pipe that closes only when Cognate is gone, and then ends the whole group.
constexpr const char* kSupervisor = R"(
exec 3<&0 </dev/null
(read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 &
cd "$1" && COGNATE_TRIAL="$2" exec sh -c "$3" 3<&-)";

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
      throw Error("cannot run the tests: too many open files");
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
  }

  Descriptor reader;
  Descriptor writer;
};

// Tells whether a file was opened. The launcher sets it, since only it sees the sandbox's files.
struct Tripwire : Descriptor {
  Tripwire() : Descriptor(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {}

  // Editors may have used up the user's share of watches.
  bool can_be_set() const {
    const int watch = inotify_add_watch(number(), "/", IN_DELETE_SELF);
    return watch >= 0 && inotify_rm_watch(number(), watch) == 0;
  }
  bool was_tripped() const {
    for (inotify_event event{}; read(number(), &event, sizeof(event)) > 0;) {
      if ((event.mask & IN_OPEN) != 0) return true;
    }
    return false;
  }
};

// A child that left the process group, as under `timeout` or `setsid`, still bears the mark.
void kill_marked(const std::string& mark) {
  const std::string entry = "COGNATE_TRIAL=" + mark + '\0';
  std::error_code ignored;
  for (const auto& process : std::filesystem::directory_iterator("/proc", ignored)) {
    const std::string name = process.path().filename();
    if (name[0] < '0' || name[0] > '9') continue;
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

std::filesystem::path launcher_path() { return install_prefix() / "libexec" / "cognate-sandbox"; }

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
  std::vector descriptors{lifeline.reader.number(), output.writer.number(), output.writer.number()};
  if (tripwire) descriptors.push_back(tripwire->number());

  const auto start = std::chrono::steady_clock::now();
  Outcome outcome;
  for (Child child(arguments, launch.environment, descriptors, Child::Group::Own);
       !outcome.status && outcome.took < timeout && !stop.stop_requested();) {
    read_some(output.reader.number(), kPollMilliseconds, outcome.output);
    outcome.status = child.status();
    outcome.took = std::chrono::steady_clock::now() - start;
  }
  kill_marked(mark);
  read_some(output.reader.number(), 0, outcome.output);
  outcome.missed_file = tripwire && !tripwire->was_tripped();
  return outcome;
}

}  // namespace cognate::platform
