#include "analysis/workspace/rewrite.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "analysis/workspace/disk.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::workspace {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const File& file, const std::string& cause) {
  throw Error("cannot edit " + display_path(file.path) + ": " + cause);
}

std::string last_error() { return std::generic_category().message(errno); }

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  int number() const { return number_; }

  // Makes `bytes` the whole of the file, on the disk itself.
  bool fill(std::string_view bytes) const {
    for (std::size_t done = 0; done < bytes.size();) {
      const ssize_t count = pwrite(number_, &bytes[done], bytes.size() - done, done);
      if (count < 0 && errno != EINTR) return false;
      if (count > 0) done += count;
    }
    return ftruncate(number_, bytes.size()) == 0 && fsync(number_) == 0;
  }

  // Access lists are among them.
  std::string extended_attributes() const {
    constexpr std::size_t kMaxBytes = 65536;  // the kernel's limit
    const auto fetched = [](const auto& call) {
      std::string bytes(kMaxBytes, '\0');
      bytes.resize(std::max<ssize_t>(call(bytes.data()), 0));
      return bytes;
    };
    const std::string names = fetched([&](char* to) { return flistxattr(number_, to, kMaxBytes); });
    std::string all = names;
    for (const std::string_view name : split(names, {"\0", 1})) {
      all += fetched(
          [&](char* to) { return fgetxattr(number_, std::string(name).c_str(), to, kMaxBytes); });
    }
    return all;
  }

 private:
  int number_;
};

// Whether `draft` could be made to pass for `original` in all but its text.
bool takes_over(const Descriptor& draft, const Descriptor& original) {
  struct stat old{};
  return fstat(original.number(), &old) == 0 && old.st_nlink == 1 &&
         fchown(draft.number(), old.st_uid, old.st_gid) == 0 &&
         fchmod(draft.number(), old.st_mode) == 0 &&
         draft.extended_attributes() == original.extended_attributes();
}

void replace(const File& file, std::string_view before, std::string_view after) {
  const fs::path target = fs::weakly_canonical(file.path);
  const Descriptor original(open(target.c_str(), O_WRONLY | O_CLOEXEC));
  if (original.number() < 0) refuse(file, last_error());
  std::string name = target.string() + ".cognate-XXXXXX";
  const Descriptor draft(mkostemp(name.data(), O_CLOEXEC));
  if (draft.number() < 0) refuse(file, last_error());
  const auto give_up = [&](const std::string& cause) {
    unlink(name.c_str());
    refuse(file, cause);
  };
  if (!draft.fill(after)) give_up(last_error());
  if (takes_over(draft, original) && rename(name.c_str(), target.c_str()) == 0) return;
  // The file itself must stay. Until it is whole again, the draft holds all of its text.
  if (!original.fill(after)) {
    const std::string cause = last_error();
    if (original.fill(before)) give_up(cause);
    refuse(file, cause + "; its text is in " + display_path(name));
  }
  unlink(name.c_str());
}

}  // namespace

std::string saved_bytes(const File& file) {
  std::string bytes = read_bytes(file.path);
  if (syntax::decode(bytes) != file.tree.source.text()) refuse(file, "it has changed meanwhile");
  return bytes;
}

void rewrite(const File& file, std::string_view text) {
  const std::string before = saved_bytes(file);
  const std::string after = syntax::encode_like(before, text);
  if (syntax::decode(after) != text) refuse(file, "its encoding cannot be kept");
  if ((fs::status(file.path).permissions() & fs::perms::owner_write) == fs::perms::none)
    refuse(file, "it is read-only");
  replace(file, before, after);
}

}  // namespace cognate::workspace
