#include "support/platform/process.h"

#include <uv.h>

#include <array>
#include <cstdint>
#include <span>

#include "support/error.h"

namespace cognate::platform {
namespace {

constexpr std::size_t kReadSize = std::size_t{64} << 10U;

std::vector<std::string> environment_with(const Command& command) {
  auto variables = command.environment;
  uv_env_item_t* items = nullptr;
  int count = 0;
  uv_os_environ(&items, &count);
  for (const uv_env_item_t& item : std::span(items, count))
    variables.try_emplace(item.name, item.value);
  uv_os_free_environ(items, count);
  std::vector<std::string> entries;
  for (const auto& [name, value] : variables) {
    if (value) entries.push_back(name + "=" + *value);
  }
  return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t at = 0; at < words.size(); ++at) pointers[at] = words[at].data();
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

struct Child {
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
  Child child;
  child.process.data = &child;
  uv_pipe_init(&loop, &child.input, 0);
  uv_pipe_open(&child.input, input_ends[1]);
  Reader out;
  Reader err;
  std::array<uv_stdio_container_t, 3> streams{
      {{UV_INHERIT_FD, {.fd = input_ends[0]}}, out.open(loop), err.open(loop)}};

  std::vector<std::string> words = command.arguments;
  std::vector<std::string> variables = environment_with(command);
  std::vector<char*> arguments = pointers_to(words);
  std::vector<char*> environment = pointers_to(variables);
  const auto on_exit = [](uv_process_t* process, std::int64_t status, int signal) {
    auto& ended = *static_cast<Child*>(process->data);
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

}  // namespace cognate::platform
