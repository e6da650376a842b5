#include "support/platform/channel.h"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>

#include "support/error.h"

namespace cognate::platform {
namespace {

constexpr int kStopCheckMilliseconds = 20;

std::size_t transferred(ssize_t count) {
  if (count > 0) return static_cast<std::size_t>(count);
  if (count < 0 && (errno == EAGAIN || errno == EINTR)) return 0;
  throw Channel::Broken(Channel::Break::Closed);
}

}  // namespace

void Channel::await(short event) const {
  const bool is_endless = deadline == decltype(deadline)::max() && !stop.stop_possible();
  pollfd watched{.fd = socket, .events = event};
  while (poll(&watched, 1, is_endless ? -1 : kStopCheckMilliseconds) <= 0) {
    if (stop.stop_requested()) throw Broken(Break::Stopped);
    if (std::chrono::steady_clock::now() > deadline) throw Broken(Break::Late);
  }
}

void Channel::send(std::string_view bytes) const {
  while (!bytes.empty()) {
    await(POLLOUT);
    bytes.remove_prefix(
        transferred(::send(socket, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL)));
  }
}

std::string Channel::receive(std::size_t count) const {
  std::string bytes(count, '\0');
  for (std::size_t done = 0; done < count;) {
    await(POLLIN);
    done += transferred(recv(socket, bytes.data() + done, count - done, MSG_DONTWAIT));
  }
  return bytes;
}

void Channel::await_close() const { await(POLLRDHUP); }

WorkerProcess::WorkerProcess(const std::string& program, const Environment& environment) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw Error("cannot start " + program + ": too many open files");
  socket_ = Descriptor(ends[0]);
  const Descriptor theirs(ends[1]);
  process_.emplace(std::vector{program}, environment, std::vector{theirs.number(), -1, -1},
                   Child::Group::Shared);
}

}  // namespace cognate::platform
