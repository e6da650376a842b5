// One end of the socket between the program and its Clang worker.
#pragma once

#include <chrono>
#include <cstddef>
#include <stop_token>
#include <string>
#include <string_view>

namespace cognate::compiler {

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

  int socket = -1;  // not owned
  std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max();
  std::stop_token stop;

 private:
  void await(short event) const;
};

}  // namespace cognate::compiler
