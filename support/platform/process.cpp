#include "support/platform/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <uv.h>

#include <array>
#include <csignal>
#include <cstdint>

#include "support/error.h"

namespace cognate::platform {
namespace {

constexpr std::size_t kReadSize = std::size_t{64} << 10U;

std::vector<std::string> entries_of(const Environment& environment) {
  std::vector<std::string> entries;
  for (const auto& [name, value] : environment)
    entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

Environment environment_for(const Command& command) {
  Environment environment = own_environment();
  for (const auto& [name, value] : command.environment) {
    environment.erase(name);
    if (value) environment[name] = *value;
  }
  return environment;
}

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t at = 0; at < words.size(); ++at)
    pointers[at] = const_cast<char*>(words[at].c_str());
  return pointers;
}

template <typename Handle>
void close_once(Handle* handle) {
  auto* base = reinterpret_cast<uv_handle_t*>(handle);
  if (uv_is_closing(base) == 0) uv_close(base, nullptr);
}

// Collects what the child writes to one of its streams.
struct Reader {
  uv_pipe_t pipe{};
  std::string text;
  std::vector<char> buffer = std::vector<char>(kReadSize);

  uv_stdio_container_t open(uv_loop_t& loop) {
    uv_pipe_init(&loop, &pipe, 0);
    pipe.data = this;
    return {static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_WRITABLE_PIPE),
            {.stream = reinterpret_cast<uv_stream_t*>(&pipe)}};
  }

  void start() {
    uv_read_start(
        reinterpret_cast<uv_stream_t*>(&pipe),
        [](uv_handle_t* handle, std::size_t, uv_buf_t* space) {
          *space = uv_buf_init(static_cast<Reader*>(handle->data)->buffer.data(), kReadSize);
        },
        [](uv_stream_t* stream, ssize_t size, const uv_buf_t* space) {
          if (size < 0) return close_once(stream);
          static_cast<Reader*>(stream->data)->text.append(space->base, size);
        });
  }
};

struct Running {
  uv_process_t process{};
  uv_pipe_t input{};
  int status = 0;
};

}  // namespace

Output run(const Command& command) {
  const auto check = [&](int status) {
    if (status < 0) throw Error("cannot run " + command.arguments[0] + ": " + uv_strerror(status));
  };
  uv_loop_t loop;
  check(uv_loop_init(&loop));
  // Holding the reading end open spares us SIGPIPE from a child that leaves its input unread.
  std::array<uv_file, 2> input_ends{};
  check(uv_pipe(input_ends.data(), 0, UV_NONBLOCK_PIPE));
  Running child;
  child.process.data = &child;
  uv_pipe_init(&loop, &child.input, 0);
  uv_pipe_open(&child.input, input_ends[1]);
  Reader out;
  Reader err;
  std::array<uv_stdio_container_t, 3> streams{
      {{UV_INHERIT_FD, {.fd = input_ends[0]}}, out.open(loop), err.open(loop)}};

  const std::vector<std::string> variables = entries_of(environment_for(command));
  std::vector<char*> arguments = pointers_to(command.arguments);
  std::vector<char*> environment = pointers_to(variables);
  const auto on_exit = [](uv_process_t* process, std::int64_t status, int signal) {
    auto& ended = *static_cast<Running*>(process->data);
    ended.status = signal != 0 ? 128 + signal : static_cast<int>(status);
    close_once(&ended.input);
    close_once(process);
  };
  const uv_process_options_t options{.exit_cb = on_exit,
                                     .file = arguments[0],
                                     .args = arguments.data(),
                                     .env = environment.data(),
                                     .stdio_count = streams.size(),
                                     .stdio = streams.data()};
  const int started = uv_spawn(&loop, &child.process, &options);
  uv_write_t writing{};
  if (started == 0) {
    out.start();
    err.start();
    const uv_buf_t input =
        uv_buf_init(const_cast<char*>(command.input.data()), command.input.size());
    uv_write(&writing, reinterpret_cast<uv_stream_t*>(&child.input), &input, 1,
             [](uv_write_t* written, int) { close_once(written->handle); });
  } else {
    uv_walk(&loop, [](uv_handle_t* handle, void*) { close_once(handle); }, nullptr);
  }
  uv_run(&loop, UV_RUN_DEFAULT);
  uv_fs_t closing;
  uv_fs_close(&loop, &closing, input_ends[0], nullptr);
  uv_loop_close(&loop);
  check(started);
  return {child.status, std::move(out.text), std::move(err.text)};
}

// libuv would fork, and so copy the page tables of a loaded model for each run of the tests.
Child::Child(const std::vector<std::string>& arguments, const Environment& environment,
             const std::vector<int>& descriptors, Group group)
    : group_(group) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int target = 0; const int source : descriptors) {
    if (source < 0) {
      posix_spawn_file_actions_addopen(&actions, target++, "/dev/null", O_RDWR, 0);
    } else {
      posix_spawn_file_actions_adddup2(&actions, source, target++);
    }
  }
  // It must not inherit the signals that Cognate ignores or blocks.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK |
                                            (group == Group::Own ? POSIX_SPAWN_SETPGROUP : 0));
  const int failure =
      posix_spawn(&id_, arguments[0].c_str(), &actions, &attributes, pointers_to(arguments).data(),
                  pointers_to(entries_of(environment)).data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (failure != 0)
    throw Error("cannot start " + arguments[0] + ": " + std::generic_category().message(failure));
}

Child::~Child() {
  if (group_ == Group::Own || !status_) kill(group_ == Group::Own ? -id_ : id_, SIGKILL);
  while (!status_ && waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

std::optional<int> Child::status() {
  if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_)
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return status_;
}

bool is_running(int process_id) { return process_id > 0 && uv_kill(process_id, 0) != UV_ESRCH; }

}  // namespace cognate::platform
