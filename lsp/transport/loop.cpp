#include "lsp/transport/loop.h"

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/write.hpp>
#include <csignal>
#include <cstdio>

namespace cognate::lsp {
namespace {

namespace asio = boost::asio;
using ErrorCode = boost::system::error_code;
using Local = asio::local::stream_protocol;

constexpr std::size_t kThreadsPerLane = 2;

// An Asio object whose waits end when a Task does.
template <typename Object>
struct Cancellable {
  template <typename... Arguments>
  explicit Cancellable(const Task& task, Arguments&&... arguments)
      : object(std::forward<Arguments>(arguments)...),
        token(task.token()),
        on_stop(token, [this] { object.cancel(); }) {}

  Object object;
  std::stop_token token;
  std::stop_callback<Callback> on_stop;
};

struct Reading : Cancellable<asio::posix::stream_descriptor> {
  using Cancellable::Cancellable;
  std::function<void(std::string_view)> on_bytes;
  Callback on_end;
  std::array<char, 65536> buffer{};
};

void read_on(const std::shared_ptr<Reading>& reading) {
  reading->object.async_read_some(asio::buffer(reading->buffer),
                                  [reading](ErrorCode error, std::size_t size) {
                                    if (reading->token.stop_requested()) return;
                                    if (error) return reading->on_end();
                                    reading->on_bytes({reading->buffer.data(), size});
                                    if (!reading->token.stop_requested()) read_on(reading);
                                  });
}

struct Accepting : Cancellable<Local::acceptor> {
  using Cancellable::Cancellable;
  std::function<void(int)> on_connection;
};

void accept_on(const std::shared_ptr<Accepting>& accepting) {
  accepting->object.async_accept([accepting](ErrorCode error, Local::socket socket) {
    if (accepting->token.stop_requested()) return;
    accept_on(accepting);
    if (!error) accepting->on_connection(socket.release());
  });
}

}  // namespace

// The pools come last, so that they are joined before what their work posts to is destroyed.
struct Loop::State {
  asio::io_context io;
  asio::signal_set signals{io, SIGINT, SIGTERM};
  asio::thread_pool open_files{kThreadsPerLane};
  asio::thread_pool indexing{kThreadsPerLane};
  asio::thread_pool repairs{kThreadsPerLane};
};

Loop::Loop() : state_(std::make_unique<State>()) {
  std::signal(SIGPIPE, SIG_IGN);
  state_->signals.async_wait([this](ErrorCode /*error*/, int /*signal*/) { stop(); });
}

Loop::~Loop() = default;

void Loop::run() {
  while (!state_->io.stopped()) {
    try {
      state_->io.run();
    } catch (const std::exception& error) {
      std::fprintf(stderr, "cognate: %s\n", error.what());
    }
  }
}

void Loop::stop() { state_->io.stop(); }

void Loop::post(std::stop_token unless, Callback callback) {
  asio::post(state_->io, [unless = std::move(unless), callback = std::move(callback)] {
    if (!unless.stop_requested()) callback();
  });
}

Task Loop::after(std::chrono::milliseconds delay, Callback callback) {
  Task task;
  auto timer = std::make_shared<Cancellable<asio::steady_timer>>(task, state_->io, delay);
  timer->object.async_wait([timer, callback = std::move(callback)](ErrorCode /*error*/) {
    if (!timer->token.stop_requested()) callback();
  });
  return task;
}

Task Loop::work(Lane lane, Work work) {
  Task task;
  asio::post(lane == Lane::OpenFiles  ? state_->open_files
             : lane == Lane::Indexing ? state_->indexing
                                      : state_->repairs,
             [this, token = task.token(), work = std::move(work)] {
               if (!token.stop_requested()) post(token, work(token));
             });
  return task;
}

Task Loop::read(int descriptor, std::function<void(std::string_view)> on_bytes, Callback on_end) {
  Task task;
  auto reading = std::make_shared<Reading>(task, state_->io, descriptor);
  reading->on_bytes = std::move(on_bytes);
  reading->on_end = std::move(on_end);
  read_on(reading);
  return task;
}

Task Loop::accept(int listener, std::function<void(int)> on_connection) {
  Task task;
  auto accepting = std::make_shared<Accepting>(task, state_->io, Local(), listener);
  accepting->on_connection = std::move(on_connection);
  accept_on(accepting);
  return task;
}

struct Writer::State : std::enable_shared_from_this<State> {
  State(asio::io_context& io, int descriptor) : stream(io, descriptor) {}

  void write_on() {
    sending = std::exchange(waiting, {});
    if (sending.empty()) {
      if (on_drained) std::exchange(on_drained, {})();
      return;
    }
    asio::async_write(stream, asio::buffer(sending),
                      [self = shared_from_this()](ErrorCode /*error*/, std::size_t /*size*/) {
                        self->write_on();
                      });
  }

  asio::posix::stream_descriptor stream;
  std::string sending;
  std::string waiting;
  Callback on_drained;
};

Writer::Writer(Loop& loop, int descriptor)
    : loop_(loop), state_(std::make_shared<State>(loop.state_->io, descriptor)) {}

Writer::~Writer() { state_->stream.close(); }

void Writer::write(std::string_view bytes) {
  state_->waiting += bytes;
  if (state_->sending.empty()) state_->write_on();
}

Task Writer::drain(Callback on_drained) {
  Task task;
  state_->on_drained = [&loop = loop_, token = task.token(), on_drained = std::move(on_drained)] {
    loop.post(token, on_drained);
  };
  if (state_->sending.empty()) state_->write_on();
  return task;
}

}  // namespace cognate::lsp
