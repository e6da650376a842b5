// A worker process, and either end of the socket between it and the program.
#pragma once

#include <chrono>
#include <cstddef>
#include <stop_token>
#include <string>
#include <string_view>

#include "support/platform/descriptor.h"
#include "support/platform/process.h"

namespace cognate::platform {

class Channel {
 public:
  enum class Break { Closed, Late, Stopped };
  // Thrown by `send` and `receive`, after which the channel is of no use.
  struct Broken : std::exception {
    explicit Broken(Break why) : cause(why) {}
    Break cause;
  };

  void send(std::string_view bytes) const;
  std::string receive(std::size_t count) const;
  // However much is still unread.
  void await_close() const;

  int socket = -1;  // not owned
  std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max();
  std::stop_token stop;

 private:
  void await(short event) const;
};

// Its standard input is joined to `socket()`, and what it prints is dropped.
class WorkerProcess {
 public:
  // Throws Error if it cannot start.
  WorkerProcess(const std::string& program, const Environment& environment);

  int socket() const { return socket_.number(); }

 private:
  Descriptor socket_;
  std::optional<Child> process_;
};

}  // namespace cognate::platform
