#include "support/platform/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#include <array>
#include <csignal>
#include <cstdint>
#include <utility>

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

  bool is_open() const { return uv_is_closing(reinterpret_cast<const uv_handle_t*>(&pipe)) == 0; }

  // Takes the reading end. Only the child may hold the other, or the stream would never end.
  void start(uv_loop_t& loop, std::array<uv_file, 2>& ends) {
    close(std::exchange(ends[1], -1));
    uv_pipe_init(&loop, &pipe, 0);
    uv_pipe_open(&pipe, std::exchange(ends[0], -1));
    pipe.data = this;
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

// Returns 0 or the error. libuv would fork, and so copy the page tables of a whole index or model
// for each program.
int start(decltype(&posix_spawn) spawn, int& id, const std::vector<std::string>& arguments,
          const Environment& environment, const std::vector<int>& descriptors, Child::Group group) {
  // Whoever started Cognate may ignore this signal, and no status could then be waited for.
  [[maybe_unused]] static const auto inherited = std::signal(SIGCHLD, SIG_DFL);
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
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK |
                               (group == Child::Group::Own ? POSIX_SPAWN_SETPGROUP : 0));
  const int failure =
      spawn(&id, arguments[0].c_str(), &actions, &attributes, pointers_to(arguments).data(),
            pointers_to(entries_of(environment)).data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  return failure;
}

int exit_status(int waited) {
  return WIFEXITED(waited) ? WEXITSTATUS(waited) : 128 + WTERMSIG(waited);
}

// One end for the loop, and one for the child.
struct Pipe {
  std::array<uv_file, 2> ends{-1, -1};

  Pipe() = default;
  Pipe(const Pipe&) = delete;
  ~Pipe() {
    for (const uv_file end : ends) {
      if (end >= 0) close(end);
    }
  }
};

}  // namespace

Output run(const Command& command) {
  const auto check = [&](int status) {
    if (status < 0) throw Error("cannot run " + command.arguments[0] + ": " + uv_strerror(status));
  };
  // Holding the reading end open spares us SIGPIPE from a child that leaves its input unread.
  std::array<Pipe, 3> streams;
  for (Pipe& stream : streams) check(uv_pipe(stream.ends.data(), 0, 0));
  uv_loop_t loop;
  check(uv_loop_init(&loop));
  int id = 0;
  if (const int failure = start(posix_spawnp, id, command.arguments, environment_for(command),
                                {streams[0].ends[0], streams[1].ends[1], streams[2].ends[1]},
                                Child::Group::Shared)) {
    uv_loop_close(&loop);
    check(uv_translate_sys_error(failure));
  }

  Reader out;
  Reader err;
  out.start(loop, streams[1].ends);
  err.start(loop, streams[2].ends);
  uv_pipe_t input{};
  uv_pipe_init(&loop, &input, 0);
  uv_pipe_open(&input, std::exchange(streams[0].ends[1], -1));
  uv_write_t writing{};
  const uv_buf_t bytes = uv_buf_init(const_cast<char*>(command.input.data()), command.input.size());
  uv_write(&writing, reinterpret_cast<uv_stream_t*>(&input), &bytes, 1,
           [](uv_write_t* written, int) { close_once(written->handle); });
  while (out.is_open() || err.is_open()) uv_run(&loop, UV_RUN_ONCE);
  close_once(&input);
  uv_run(&loop, UV_RUN_DEFAULT);
  uv_loop_close(&loop);
  int waited = 0;
  while (waitpid(id, &waited, 0) < 0) {
    if (errno != EINTR) check(uv_translate_sys_error(errno));
  }
  return {exit_status(waited), std::move(out.text), std::move(err.text)};
}

Child::Child(const std::vector<std::string>& arguments, const Environment& environment,
             const std::vector<int>& descriptors, Group group)
    : group_(group) {
  const int failure = start(posix_spawn, id_, arguments, environment, descriptors, group);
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
    status_ = exit_status(status);
  return status_;
}

bool is_running(int process_id) { return process_id > 0 && uv_kill(process_id, 0) != UV_ESRCH; }

}  // namespace cognate::platform
