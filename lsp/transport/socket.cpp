#include "lsp/transport/socket.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "models/files/error.h"

namespace cognate::lsp {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, std::string_view cause) {
  throw Error(fmt::format("cannot use the socket {}: {}", path.string(), cause));
}

int check(int result, const fs::path& path) {
  if (result < 0) fail(path, std::strerror(errno));
  return result;
}

sockaddr_un address_of(const fs::path& path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  if (path.native().size() >= sizeof(address.sun_path)) {
    fail(path, fmt::format("its path is longer than {} bytes", sizeof(address.sun_path) - 1));
  }
  path.native().copy(address.sun_path, path.native().size());
  return address;
}

int new_socket(const fs::path& path) {
  return check(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), path);
}

}  // namespace

std::unique_ptr<Listener> Listener::claim(const fs::path& path) {
  const sockaddr_un address = address_of(path);
  const fs::file_status status = fs::symlink_status(path);
  if (fs::exists(status) && !fs::is_socket(status)) fail(path, "it exists and is not a socket");

  std::unique_ptr<Listener> listener(new Listener);
  const std::string lock = path.string() + ".lock";
  listener->lock_ =
      check(open(lock.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, S_IRUSR | S_IWUSR), path);
  if (flock(listener->lock_, LOCK_EX | LOCK_NB) != 0) return nullptr;
  if (const auto stranger = connect_to(path)) {
    close(*stranger);
    return nullptr;
  }

  fs::remove(path);
  listener->socket_ = new_socket(path);
  // The file takes the socket's mode, so it is never open to others, even for a moment.
  check(fchmod(listener->socket_, S_IRUSR | S_IWUSR), path);
  check(bind(listener->socket_, reinterpret_cast<const sockaddr*>(&address), sizeof(address)),
        path);
  listener->path_ = fs::absolute(path);
  check(listen(listener->socket_, SOMAXCONN), path);
  return listener;
}

Listener::~Listener() {
  if (!path_.empty()) unlink(path_.c_str());
  close(socket_);
  close(lock_);
}

int Listener::descriptor() const { return check(dup(socket_), path_); }

std::optional<int> connect_to(const fs::path& path) {
  const sockaddr_un address = address_of(path);
  const int descriptor = new_socket(path);
  const bool connected =
      connect(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof(address)) == 0;
  const int cause = errno;
  if (connected && peer_is_this_user(descriptor)) return descriptor;
  close(descriptor);
  if (connected) fail(path, "it belongs to another user");
  if (cause != ENOENT && cause != ECONNREFUSED) fail(path, std::strerror(cause));
  return std::nullopt;
}

bool peer_is_this_user(int descriptor) {
  ucred peer{};
  socklen_t size = sizeof(peer);
  return getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
         peer.uid == geteuid();
}

}  // namespace cognate::lsp
