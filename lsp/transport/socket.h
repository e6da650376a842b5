// The daemon's Unix socket, which only its owner can use. Failures throw Error, naming the path.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

namespace cognate::lsp {

// The sole right to serve a path. `PATH.lock` decides between daemons that start at once.
class Listener {
 public:
  // Null if another daemon has the path. The socket of a dead one is replaced.
  static std::unique_ptr<Listener> claim(const std::filesystem::path& path);
  // Removes the socket.
  ~Listener();

  // A descriptor of the caller's own.
  int descriptor() const;
  // In a process that has forked, leaves the socket to the other side.
  void disown() { path_.clear(); }

 private:
  Listener() = default;

  std::filesystem::path path_;
  int lock_ = -1;
  int socket_ = -1;
};

// A connected descriptor, unless nothing listens there.
std::optional<int> connect_to(const std::filesystem::path& path);

bool peer_is_this_user(int descriptor);

}  // namespace cognate::lsp
