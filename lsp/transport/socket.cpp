#include "lsp/transport/socket.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <thread>
#include <utility>

#include "support/error.h"

namespace cognate::lsp {
namespace {

namespace fs = std::filesystem;

constexpr int kSignatureTries = 10;
constexpr std::chrono::milliseconds kSignatureWait{10};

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

void refuse_other_files(const fs::path& path) {
  const fs::file_status status = fs::symlink_status(path);
  if (fs::exists(status) && !fs::is_socket(status)) fail(path, "it exists and is not a socket");
}

// Changes when the file is replaced, since a file in use keeps its number. Empty if there is none.
std::string identity_of(const fs::path& file) {
  struct stat status{};
  return stat(file.c_str(), &status) == 0 ? fmt::format("{} {}", status.st_dev, status.st_ino) : "";
}

// A program that runs cannot be written to, so an upgrade makes a new file.
std::string own_build() { return identity_of("/proc/self/exe"); }

bool is_deleted(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) != 0 || status.st_nlink == 0;
}

enum class Holder { Caller, ThisBuild, OtherBuild };

Holder take_lock(int lock) {
  // A daemon signs the lock a moment after it takes it.
  for (int tries = 0; tries < kSignatureTries; ++tries) {
    if (flock(lock, LOCK_EX | LOCK_NB) == 0) return Holder::Caller;
    std::array<char, 128> signature{};
    if (pread(lock, signature.data(), signature.size() - 1, 0) > 0 &&
        signature.data() == own_build())
      return Holder::ThisBuild;
    std::this_thread::sleep_for(kSignatureWait);
  }
  return Holder::OtherBuild;
}

std::optional<ucred> peer_of(int descriptor) {
  ucred peer{};
  socklen_t size = sizeof(peer);
  if (getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0) return std::nullopt;
  return peer;
}

}  // namespace

std::unique_ptr<Listener> Listener::claim(const fs::path& path, OtherBuild other_build) {
  address_of(path);  // refuses a long path before a lock is made for it
  refuse_other_files(path);

  std::unique_ptr<Listener> listener(new Listener);
  const fs::path lock = path.string() + ".lock";
  listener->lock_ =
      check(open(lock.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, S_IRUSR | S_IWUSR), path);
  const Holder holder = take_lock(listener->lock_);
  if (holder == Holder::OtherBuild && other_build == OtherBuild::Displace) {
    // It keeps the editors that it has. Another editor may have displaced it already.
    if (!is_deleted(listener->lock_)) {
      fs::remove(path);
      fs::remove(lock);
    }
    return claim(path, OtherBuild::Respect);
  }
  if (holder != Holder::Caller) return nullptr;
  check(ftruncate(listener->lock_, 0), path);
  check(static_cast<int>(pwrite(listener->lock_, own_build().data(), own_build().size(), 0)), path);
  if (const auto stranger = connect_to(path)) {
    close(*stranger);
    return nullptr;
  }

  listener->listen_on(path);
  return listener;
}

void Listener::listen_on(const fs::path& path) {
  const sockaddr_un address = address_of(path);
  refuse_other_files(path);
  fs::remove(path);
  close(std::exchange(socket_, new_socket(path)));
  // The file takes the socket's mode, so it is never open to others, even for a moment.
  check(fchmod(socket_, S_IRUSR | S_IWUSR), path);
  check(bind(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof(address)), path);
  path_ = fs::absolute(path);
  socket_file_ = identity_of(path_);
  check(listen(socket_, SOMAXCONN), path_);
}

Listener::~Listener() {
  if (!path_.empty() && holds_socket()) unlink(path_.c_str());
  close(socket_);
  close(lock_);
}

bool Listener::holds_lock() const { return !is_deleted(lock_); }

bool Listener::holds_socket() const { return identity_of(path_) == socket_file_; }

int Listener::descriptor() const { return check(fcntl(socket_, F_DUPFD_CLOEXEC, 0), path_); }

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
  const auto peer = peer_of(descriptor);
  return peer && peer->uid == geteuid();
}

std::optional<Environment> peer_environment(int descriptor) {
  const auto peer = peer_of(descriptor);
  std::ifstream file(fmt::format("/proc/{}/environ", peer ? peer->pid : 0));
  if (!file) return std::nullopt;
  Environment environment;
  for (std::string entry; std::getline(file, entry, '\0');) environment.push_back(entry);
  return environment;
}

}  // namespace cognate::lsp
