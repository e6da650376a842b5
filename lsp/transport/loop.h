// The one thread that owns the server's state, and the workers beside it. Every callback runs on
// that thread, and none runs after its Task is gone, so callbacks may capture their owner.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>

namespace cognate::lsp {

using Callback = std::function<void()>;

// Cancels what it stands for when it is destroyed or replaced.
class [[nodiscard]] Task {
 public:
  Task() = default;
  Task(Task&&) noexcept = default;
  Task& operator=(Task&& other) noexcept {
    source_.request_stop();
    source_ = std::move(other.source_);
    return *this;
  }
  ~Task() { source_.request_stop(); }

  std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
};

// Open files have threads of their own, so they never queue behind a workspace or a test run.
enum class Lane { OpenFiles, Indexing, Repairs };

class Loop {
 public:
  // Runs on a worker, must not throw, and returns what to do next on the loop's thread.
  using Work = std::function<Callback(const std::stop_token& stop)>;

  Loop();
  ~Loop();

  // Until `stop`, SIGINT or SIGTERM.
  void run();
  void stop();

  // From any thread.
  void post(std::stop_token unless, Callback callback);
  Task after(std::chrono::milliseconds delay, Callback callback);
  Task work(Lane lane, Work work);

  // Both take over the descriptor.
  Task read(int descriptor, std::function<void(std::string_view)> on_bytes, Callback on_end);
  Task accept(int listener, std::function<void(int descriptor)> on_connection);

 private:
  friend class Writer;
  struct State;
  std::unique_ptr<State> state_;
};

// Writes in order without blocking the loop. What a closed peer cannot take is dropped.
class Writer {
 public:
  // Takes over the descriptor.
  Writer(Loop& loop, int descriptor);
  ~Writer();

  void write(std::string_view bytes);
  // Calls back once everything is written.
  Task drain(Callback on_drained);

 private:
  struct State;
  Loop& loop_;
  std::shared_ptr<State> state_;
};

}  // namespace cognate::lsp
