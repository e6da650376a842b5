#include "support/platform/local_socket.h"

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

#include "support/error.h"
#include "support/platform/library.h"

namespace cognate::platform {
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

Descriptor new_socket(const fs::path& path) {
  return Descriptor(check(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), path));
}

void refuse_other_files(const fs::path& path) {
  const fs::file_status status = fs::symlink_status(path);
  if (fs::exists(status) && !fs::is_socket(status)) fail(path, "it exists and is not a socket");
}

// A program that runs cannot be written to, so an upgrade makes a new file.
std::string own_build() {
  const auto [device, number] = status_of(running_program()).id;
  return fmt::format("{} {}", device, number);
}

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
  const int held =
      check(open(lock.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, S_IRUSR | S_IWUSR), path);
  listener->lock_ = Descriptor(held);
  const Holder holder = take_lock(held);
  if (holder == Holder::OtherBuild && other_build == OtherBuild::Displace) {
    // It keeps the editors that it has. Another editor may have displaced it already.
    if (!is_deleted(held)) {
      fs::remove(path);
      fs::remove(lock);
    }
    return claim(path, OtherBuild::Respect);
  }
  if (holder != Holder::Caller) return nullptr;
  check(ftruncate(held, 0), path);
  check(static_cast<int>(pwrite(held, own_build().data(), own_build().size(), 0)), path);
  if (connect_to(path)) return nullptr;
  listener->listen_on(path);
  return listener;
}

void Listener::listen_on(const fs::path& path) {
  const sockaddr_un address = address_of(path);
  refuse_other_files(path);
  fs::remove(path);
  socket_ = new_socket(path);
  // The file takes the socket's mode, so it is never open to others, even for a moment.
  check(fchmod(socket_.number(), S_IRUSR | S_IWUSR), path);
  check(bind(socket_.number(), reinterpret_cast<const sockaddr*>(&address), sizeof(address)), path);
  path_ = fs::absolute(path);
  socket_file_ = status_of(path_).id;
  check(listen(socket_.number(), SOMAXCONN), path_);
}

Listener::~Listener() {
  if (!path_.empty() && holds_socket()) unlink(path_.c_str());
}

bool Listener::holds_lock() const { return !is_deleted(lock_.number()); }

std::optional<Descriptor> connect_to(const fs::path& path) {
  const sockaddr_un address = address_of(path);
  Descriptor socket = new_socket(path);
  if (connect(socket.number(), reinterpret_cast<const sockaddr*>(&address), sizeof(address)) != 0) {
    if (errno == ENOENT || errno == ECONNREFUSED) return std::nullopt;
    fail(path, std::strerror(errno));
  }
  if (!peer_is_this_user(socket.number())) fail(path, "it belongs to another user");
  return socket;
}

void stop_sending(int descriptor) { shutdown(descriptor, SHUT_WR); }

bool peer_is_this_user(int descriptor) {
  const auto peer = peer_of(descriptor);
  return peer && peer->uid == geteuid();
}

std::optional<Environment> peer_environment(int descriptor) {
  const auto peer = peer_of(descriptor);
  std::ifstream file(fmt::format("/proc/{}/environ", peer ? peer->pid : 0));
  if (!file) return std::nullopt;
  Environment environment;
  for (std::string entry; std::getline(file, entry, '\0');) {
    const std::size_t sign = entry.find('=');
    if (sign != std::string::npos)
      environment.emplace(entry.substr(0, sign), entry.substr(sign + 1));
  }
  return environment;
}

}  // namespace cognate::platform
