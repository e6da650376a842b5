#include "lsp/server.h"

#include <fmt/format.h>

#include <list>
#include <optional>
#include <thread>

#include "lsp/session.h"
#include "support/error.h"
#include "support/platform/local_socket.h"
#include "support/platform/own_process.h"

namespace cognate::lsp {
namespace {

using namespace std::chrono_literals;
using platform::Descriptor;
using platform::Listener;

constexpr auto kSocketCheckInterval = 500ms;

class Daemon {
 public:
  Daemon(const DaemonOptions& options, const Context& context)
      : path_(std::filesystem::absolute(options.socket)),
        idle_timeout_(options.idle_timeout),
        projects_(loop_, context) {}

  void serve(std::unique_ptr<Listener> listener) {
    platform::leave_working_directory();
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
    accepting_ = listener_ == nullptr
                     ? Task()
                     : loop_.accept(listener_->descriptor(),
                                    [this](int descriptor) { admit(Descriptor(descriptor)); });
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

  void admit(const Descriptor& socket) {
    if (!platform::peer_is_this_user(socket.number())) return;
    idle_ = {};
    const auto slot = sessions_.emplace(sessions_.end());
    slot->emplace(projects_, socket.duplicate(), socket.duplicate(),
                  platform::peer_environment(socket.number()), [this, slot](int /*status*/) {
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
  if (!platform::run_detached([&] { Daemon(options, context).serve(std::move(listener)); }))
    throw Error("cannot start the daemon: no more processes are allowed");
  listener->disown();
}

Descriptor connect_or_start(const DaemonOptions& options, const Context& context) {
  // Another editor's daemon may hold the lock while it starts or stops.
  for (auto waited = 0ms; waited < 10s; waited += 20ms) {
    if (auto listener = Listener::claim(options.socket, Listener::OtherBuild::Displace)) {
      start_daemon(std::move(listener), options, context);
    }
    if (auto socket = platform::connect_to(options.socket)) return std::move(*socket);
    std::this_thread::sleep_for(20ms);
  }
  throw Error(fmt::format("the daemon on {} does not answer", options.socket.string()));
}

}  // namespace

int serve_stdio(const Context& context) {
  Loop loop;
  Projects projects(loop, context);
  int exit_status = 0;
  const Session session(projects, platform::kStandardInput, platform::take_standard_output(),
                        own_environment(), [&](int status) {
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
  const Descriptor socket = connect_or_start(options, context);
  Loop loop;
  Writer to_daemon(loop, socket.duplicate());
  Writer to_editor(loop, platform::take_standard_output());
  Task hanging_up;
  Task leaving;
  const Task from_editor = loop.read(
      platform::kStandardInput, [&](std::string_view bytes) { to_daemon.write(bytes); },
      [&] { hanging_up = to_daemon.drain([&] { platform::stop_sending(socket.number()); }); });
  const Task from_daemon = loop.read(
      socket.duplicate(), [&](std::string_view bytes) { to_editor.write(bytes); },
      [&] { leaving = to_editor.drain([&] { loop.stop(); }); });
  loop.run();
  return 0;
}

}  // namespace cognate::lsp
