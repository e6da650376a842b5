#include "support/platform/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <random>

#include "support/error.h"
#include "support/platform/descriptor.h"
#include "support/text.h"

namespace cognate::platform {
namespace {

struct OpenFile : Descriptor {
  using Descriptor::Descriptor;

  // Makes `bytes` the whole of the file.
  bool fill(std::string_view bytes) const {
    for (std::size_t done = 0; done < bytes.size();) {
      const ssize_t count = pwrite(number(), &bytes[done], bytes.size() - done, done);
      if (count < 0 && errno != EINTR) return false;
      if (count > 0) done += count;
    }
    return ftruncate(number(), bytes.size()) == 0;
  }

  bool fill_durably(std::string_view bytes) const { return fill(bytes) && fsync(number()) == 0; }

  // Access lists are among them.
  std::string extended_attributes() const {
    constexpr std::size_t kMaxBytes = 65536;  // the kernel's limit
    const auto fetched = [](const auto& call) {
      std::string bytes(kMaxBytes, '\0');
      bytes.resize(std::max<ssize_t>(call(bytes.data()), 0));
      return bytes;
    };
    const std::string names =
        fetched([&](char* to) { return flistxattr(number(), to, kMaxBytes); });
    std::string all = names;
    for (const std::string_view name : split(names, {"\0", 1})) {
      all += fetched(
          [&](char* to) { return fgetxattr(number(), std::string(name).c_str(), to, kMaxBytes); });
    }
    return all;
  }
};

// Whether `draft` could be made to pass for `original` in all but its text.
bool takes_over(const OpenFile& draft, const OpenFile& original) {
  struct stat old{};
  return fstat(original.number(), &old) == 0 && old.st_nlink == 1 &&
         fchown(draft.number(), old.st_uid, old.st_gid) == 0 &&
         fchmod(draft.number(), old.st_mode) == 0 &&
         draft.extended_attributes() == original.extended_attributes();
}

}  // namespace

FileStatus status_of(const std::filesystem::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return {};
  return {{status.st_dev, status.st_ino},
          static_cast<std::uint64_t>(status.st_size),
          (status.st_ctim.tv_sec * 1'000'000'000ULL) + status.st_ctim.tv_nsec,
          status.st_uid == geteuid()};
}

void replace_file(const std::filesystem::path& path, std::string_view bytes) {
  const std::string target = std::filesystem::weakly_canonical(path);
  const OpenFile original(open(target.c_str(), O_WRONLY | O_CLOEXEC));
  const bool is_new = original.number() < 0;
  if (is_new && errno != ENOENT) throw std::system_error(errno, std::generic_category());
  const std::string name =
      fmt::format("{}.cognate-{:06x}", target, std::random_device()() & 0xFFFFFFU);
  const OpenFile draft(
      open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, is_new ? 0666 : 0600));
  if (draft.number() < 0) throw std::system_error(errno, std::generic_category());
  const auto give_up = [&](int cause) {
    unlink(name.c_str());
    throw std::system_error(cause, std::generic_category());
  };
  if (!(is_new ? draft.fill(bytes) : draft.fill_durably(bytes))) give_up(errno);
  if ((is_new || takes_over(draft, original)) && rename(name.c_str(), target.c_str()) == 0) return;
  if (is_new) give_up(errno);
  // The file itself must stay. Until it is whole again, the draft holds all of its text.
  std::ifstream reading(target, std::ios::binary);
  const std::string before(std::istreambuf_iterator<char>(reading), {});
  if (!original.fill_durably(bytes)) {
    const int cause = errno;
    if (original.fill_durably(before)) give_up(cause);
    throw Error(fmt::format("cannot write {}: {}; its text is in {}", target,
                            std::generic_category().message(cause), name));
  }
  unlink(name.c_str());
}

std::filesystem::path make_private_folder(const std::filesystem::path& parent,
                                          std::string_view prefix) {
  std::string name = std::filesystem::canonical(parent) / (std::string(prefix) + "XXXXXX");
  if (mkdtemp(name.data()) == nullptr) throw Error("cannot make a folder in " + parent.string());
  return name;
}

bool matches_glob(const std::string& pattern, const std::string& name) {
  return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

}  // namespace cognate::platform
