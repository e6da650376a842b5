#include <fcntl.h>
#include <mntent.h>
#include <sched.h>
#include <sys/mount.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <set>

#include "support/platform/launcher/confinement.h"

namespace cognate::launcher {
namespace {

namespace fs = std::filesystem;
using Kind = Mount::Kind;

// From linux/mount.h, which is newer than the toolchain's kernel headers.
constexpr long kMountSetattr = 442;
constexpr unsigned kRecursive = 0x8000;
constexpr std::uint64_t kReadOnly = 1;

struct MountAttributes {
  std::uint64_t set = 0;
  std::uint64_t clear = 0;
  std::uint64_t propagation = 0;
  std::uint64_t user_namespace = 0;
};

long change_mount(const fs::path& target, MountAttributes change, unsigned flags = 0) {
  return syscall(kMountSetattr, AT_FDCWD, target.c_str(), flags, &change, sizeof(change));
}

void write_to(const char* file, const std::string& text) {
  const int descriptor = check(open(file, O_WRONLY), file);
  check(write(descriptor, text.data(), text.size()), file);
  close(descriptor);
}

void enter_namespace() {
  // Root needs no user namespace, and in one it would lose the files of other users.
  if (unshare(CLONE_NEWNS) != 0) {
    const std::string user = std::to_string(geteuid());
    const std::string group = std::to_string(getegid());
    check(unshare(CLONE_NEWUSER | CLONE_NEWNS), "a user namespace");
    write_to("/proc/self/setgroups", "deny");
    write_to("/proc/self/uid_map", user + " " + user + " 1");
    write_to("/proc/self/gid_map", group + " " + group + " 1");
  }
  check(mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "a mount namespace");
}

// A name for what is at that path now, whatever is mounted over it later. It also needs no quoting.
fs::path pinned(const fs::path& path) {
  return "/proc/self/fd/" + std::to_string(check(open(path.c_str(), O_PATH), path));
}

bool lies_below(const fs::path& path, const fs::path& folder) {
  return path.native().starts_with(folder.native() + "/");
}

std::vector<fs::path> mount_points() {
  std::vector<fs::path> points;
  FILE* table = setmntent("/proc/self/mounts", "r");
  if (table == nullptr) check(-1, "/proc/self/mounts");
  while (const mntent* entry = getmntent(table)) points.emplace_back(entry->mnt_dir);
  endmntent(table);
  return points;
}

std::set<fs::path> listening_sockets() {
  std::set<fs::path> sockets;
  std::ifstream table("/proc/net/unix");
  for (std::string line; std::getline(table, line);) {
    if (const std::size_t at = line.find(" /"); at != std::string::npos)
      sockets.emplace(line.substr(at + 1));
  }
  return sockets;
}

bool mount_overlay(const fs::path& lower, const fs::path& store, const fs::path& target) {
  // A volatile overlay does not flush the whole disk as it ends, but needs a new work folder.
  std::error_code shown_by_mount;
  fs::remove_all(store / "work", shown_by_mount);
  fs::create_directory(store / "work", shown_by_mount);
  fs::create_directory(store / "upper", lower, shown_by_mount);
  const std::string options = "userxattr,volatile,index=off,lowerdir=" + lower.string() +
                              ",upperdir=" + (store / "upper").string() +
                              ",workdir=" + (store / "work").string();
  return mount("overlay", target.c_str(), "overlay", 0, options.c_str()) == 0;
}

// Everything is looked up before anything is mounted, since one mount may hide another's source.
class MountTable {
 public:
  void add(const Mount& mount) {
    if (mount.kind == Kind::OptionalLayer) return add_optional_layer(mount.source, mount.target);
    if (mount.kind == Kind::Layer && holds_mounts(mount.target))
      throw std::system_error(EXDEV, std::generic_category(), mount.target);
    mount.kind == Kind::Layer ? add_layer(mount)
                              : steps_.push_back({mount.kind, pinned(mount.source), mount.target});
  }

  void apply() const {
    std::vector<fs::path> writable;
    for (const Step& step : steps_) {
      const bool mounted = perform(step);
      if (step.kind == Kind::Layer || step.kind == Kind::Bind)
        check(mounted ? 0 : -1, "mounting " + step.target.string());
      if (mounted && step.kind != Kind::ReadOnlyBind) writable.push_back(pinned(step.target));
    }
    check(change_mount("/", {.set = kReadOnly}, kRecursive), "read-only mounts");
    for (const fs::path& target : writable)
      check(change_mount(target, {.clear = kReadOnly}), "writable mounts");
    // Programs set themselves up through it. A container may have locked it.
    change_mount("/proc", {.clear = kReadOnly});
  }

 private:
  struct Step {
    Kind kind;
    fs::path source;
    fs::path target;
    fs::path lower;
  };

  static bool perform(const Step& step) {
    if (step.lower.empty()) {
      std::error_code shown_by_mount;
      if (step.kind == Kind::Bind) fs::create_directories(step.target, shown_by_mount);
      return mount(step.source.c_str(), step.target.c_str(), nullptr, MS_BIND, nullptr) == 0;
    }
    const auto on_disk = [&] { return mount_overlay(step.lower, step.source, step.target); };
    if (step.kind == Kind::Layer) return on_disk();
    // On disk, a layer keeps caches and builds for the next run, but is slow to set up, and not
    // every file system can hold one. So one that the runs before did not use is kept in memory.
    std::error_code first_run;
    if (fs::is_empty(step.source / "upper", first_run)) return mount_in_memory(step) || on_disk();
    return on_disk() || mount_in_memory(step);
  }

  static bool mount_in_memory(const Step& step) {
    if (mount("tmpfs", step.target.c_str(), "tmpfs", 0, nullptr) != 0) return false;
    if (mount_overlay(step.lower, pinned(step.target), step.target)) return true;
    check(umount2(step.target.c_str(), MNT_DETACH), step.target);
    return false;
  }

  bool holds_mounts(const fs::path& folder) const {
    return std::ranges::any_of(points_,
                               [&](const fs::path& point) { return lies_below(point, folder); });
  }

  void add_layer(const Mount& layer) {
    fs::create_directories(layer.source);
    steps_.push_back({layer.kind, pinned(layer.source), layer.target, pinned(layer.target)});
    // Seen through a layer, a socket such as a database's has no one listening.
    for (const fs::path& socket : sockets_) {
      std::error_code gone;
      if (lies_below(socket, layer.target) && fs::is_socket(socket, gone))
        steps_.push_back({Kind::ReadOnlyBind, pinned(socket), socket});
    }
  }

  // A layer would hide what is mounted below it, so such a folder's children get one each.
  void add_optional_layer(const fs::path& stores, const fs::path& folder) {
    if (access(folder.c_str(), W_OK) != 0) return;
    if (!holds_mounts(folder)) {
      std::string name = folder;
      std::ranges::replace(name, '/', kSlashInName);
      return add_layer({Kind::OptionalLayer, stores / name, folder});
    }
    std::error_code unreadable;
    for (const auto& child : fs::directory_iterator(folder, unreadable)) {
      if (fs::is_directory(child.symlink_status(unreadable))) add_optional_layer(stores, child);
    }
  }

  const std::vector<fs::path> points_ = mount_points();
  const std::set<fs::path> sockets_ = listening_sockets();
  std::vector<Step> steps_;
};

}  // namespace

void confine_by_mounts(const std::vector<Mount>& mounts) {
  enter_namespace();
  MountTable table;
  for (const Mount& mount : mounts) table.add(mount);
  table.apply();
}

}  // namespace cognate::launcher
