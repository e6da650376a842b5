// The daemon's Unix socket, which only its owner can use. Failures throw Error, naming the path.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "support/platform/descriptor.h"
#include "support/platform/environment.h"
#include "support/platform/files.h"

namespace cognate::platform {

// The sole right to serve a path. `PATH.lock` decides between daemons that start at once, and says
// which build of the program holds it.
class Listener {
 public:
  // What to do about a live daemon of another build, as after an upgrade.
  enum class OtherBuild { Displace, Respect };

  // Null if another daemon has the path. The socket of a dead one is replaced.
  static std::unique_ptr<Listener> claim(const std::filesystem::path& path, OtherBuild other_build);
  // Removes the socket, unless it is another's by now.
  ~Listener();

  // Each is false once its file has been deleted or replaced.
  bool holds_lock() const;
  bool holds_socket() const { return status_of(path_).id == socket_file_; }
  // Makes the socket again. Earlier descriptors lead nowhere.
  void listen_anew() { listen_on(path_); }

  // A descriptor of the caller's own.
  int descriptor() const { return socket_.duplicate(); }
  // In a process that has forked, leaves the socket to the other side.
  void disown() { path_.clear(); }

 private:
  Listener() = default;
  void listen_on(const std::filesystem::path& path);

  std::filesystem::path path_;
  FileId socket_file_;
  Descriptor lock_;
  Descriptor socket_;
};

// A connected descriptor, unless nothing listens there.
std::optional<Descriptor> connect_to(const std::filesystem::path& path);
// Tells the other end that nothing more will be sent.
void stop_sending(int descriptor);

bool peer_is_this_user(int descriptor);
// That of the process at the other end, unless it is hidden, as in another container.
std::optional<Environment> peer_environment(int descriptor);

}  // namespace cognate::platform
