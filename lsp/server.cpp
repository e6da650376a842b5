#include "lsp/server.h"

#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <list>
#include <optional>
#include <thread>

#include "lsp/session.h"
#include "lsp/transport/socket.h"
#include "support/error.h"

namespace cognate::lsp {
namespace {

using namespace std::chrono_literals;

constexpr auto kSocketCheckInterval = 500ms;

// Keeps the protocol's stream to itself: whatever a library prints goes to standard error.
int take_standard_output() {
  const int output = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return output;
}

class Daemon {
 public:
  Daemon(const DaemonOptions& options, const Context& context)
      : path_(std::filesystem::absolute(options.socket)),
        idle_timeout_(options.idle_timeout),
        projects_(loop_, context) {}

  void serve(std::unique_ptr<Listener> listener) {
    leave_working_directory();
    listen(std::move(listener));
    check_socket();
    wait_while_idle();
    loop_.run();
    // At once, or an editor could connect while the workers wind down.
    listen(nullptr);
  }

 private:
  void listen(std::unique_ptr<Listener> listener) {
    listener_ = std::move(listener);
    accepting_ = listener_ == nullptr ? Task()
                                      : loop_.accept(listener_->descriptor(),
                                                     [this](int descriptor) { admit(descriptor); });
  }

  // Cleaners of temporary folders delete sockets, and a newer build takes this one's place.
  void check_socket() {
    checking_ = loop_.after(kSocketCheckInterval, [this] { check_socket(); });
    if (listener_ != nullptr && listener_->holds_lock() && listener_->holds_socket()) return;
    try {
      if (listener_ != nullptr && listener_->holds_lock()) {
        listener_->listen_anew();
        return listen(std::move(listener_));
      }
      listen(nullptr);
      if (!displaced_) listen(Listener::claim(path_, Listener::OtherBuild::Respect));
      displaced_ = listener_ == nullptr;
      // No other editor can come, so it ends with the last one.
      if (displaced_ && sessions_.empty()) loop_.stop();
    } catch (const std::exception&) {  // its folder is gone, and may come back
      listen(nullptr);
    }
  }

  void admit(int descriptor) {
    if (!peer_is_this_user(descriptor)) {
      close(descriptor);
      return;
    }
    idle_ = {};
    const auto slot = sessions_.emplace(sessions_.end());
    slot->emplace(projects_, descriptor, dup(descriptor), peer_environment(descriptor),
                  [this, slot](int /*status*/) {
                    sessions_.erase(slot);
                    if (sessions_.empty()) wait_while_idle();
                  });
  }

  void wait_while_idle() {
    idle_ = loop_.after(idle_timeout_, [this] { loop_.stop(); });
  }

  const std::filesystem::path path_;
  const std::chrono::seconds idle_timeout_;
  Loop loop_;
  Projects projects_;
  std::list<std::optional<Session>> sessions_;
  std::unique_ptr<Listener> listener_;
  bool displaced_ = false;
  Task accepting_;
  Task checking_;
  Task idle_;
};

// The socket is bound before the fork, so its errors reach the editor and no one has to poll.
void start_daemon(std::unique_ptr<Listener> listener, const DaemonOptions& options,
                  const Context& context) {
  const pid_t child = fork();
  if (child < 0) throw Error("cannot start the daemon: no more processes are allowed");
  if (child > 0) {
    listener->disown();
    waitpid(child, nullptr, 0);
    return;
  }
  if (daemon(1, 0) == 0) Daemon(options, context).serve(std::move(listener));
  std::_Exit(0);
}

int connect_or_start(const DaemonOptions& options, const Context& context) {
  // Another editor's daemon may hold the lock while it starts or stops.
  for (auto waited = 0ms; waited < 10s; waited += 20ms) {
    if (auto listener = Listener::claim(options.socket, Listener::OtherBuild::Displace)) {
      start_daemon(std::move(listener), options, context);
    }
    if (const auto descriptor = connect_to(options.socket)) return *descriptor;
    std::this_thread::sleep_for(20ms);
  }
  throw Error(fmt::format("the daemon on {} does not answer", options.socket.string()));
}

}  // namespace

int serve_stdio(const Context& context) {
  Loop loop;
  Projects projects(loop, context);
  int exit_status = 0;
  const Session session(projects, STDIN_FILENO, take_standard_output(), own_environment(),
                        [&](int status) {
                          exit_status = status;
                          loop.stop();
                        });
  loop.run();
  return exit_status;
}

int serve_socket(const DaemonOptions& options, const Context& context) {
  auto listener = Listener::claim(options.socket, Listener::OtherBuild::Displace);
  if (listener == nullptr) {
    throw Error(fmt::format("a server already listens on {}", options.socket.string()));
  }
  Daemon(options, context).serve(std::move(listener));
  return 0;
}

int bridge_to_socket(const DaemonOptions& options, const Context& context) {
  const int socket = connect_or_start(options, context);
  Loop loop;
  Writer to_daemon(loop, dup(socket));
  Writer to_editor(loop, take_standard_output());
  Task hanging_up;
  Task leaving;
  const Task from_editor = loop.read(
      STDIN_FILENO, [&](std::string_view bytes) { to_daemon.write(bytes); },
      [&] { hanging_up = to_daemon.drain([socket] { shutdown(socket, SHUT_WR); }); });
  const Task from_daemon = loop.read(
      dup(socket), [&](std::string_view bytes) { to_editor.write(bytes); },
      [&] { leaving = to_editor.drain([&] { loop.stop(); }); });
  loop.run();
  return 0;
}

}  // namespace cognate::lsp
