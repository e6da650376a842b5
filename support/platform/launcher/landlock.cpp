#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cstdint>

#include "support/platform/launcher/confinement.h"

namespace cognate::launcher {
namespace {

// From linux/landlock.h, which is newer than the toolchain's kernel headers.
constexpr long kCreateRuleset = 444;
constexpr long kAddRule = 445;
constexpr long kRestrictSelf = 446;
constexpr int kAskVersion = 1;
constexpr int kPathBeneath = 1;
constexpr std::uint64_t kWriteFile = 1U << 1U;
constexpr std::uint64_t kRemoveMakeAndMove = 0x3FF0;
constexpr std::uint64_t kTruncate = 1U << 14U;

struct [[gnu::packed]] PathBeneath {
  std::uint64_t allowed;
  std::int32_t descriptor;
};

// Earlier ones let any file be emptied.
constexpr int kLeastVersion = 3;

}  // namespace

void confine_by_landlock(const std::vector<std::filesystem::path>& writable) {
  if (check(syscall(kCreateRuleset, nullptr, 0, kAskVersion), "Landlock") < kLeastVersion)
    throw std::system_error(ENOTSUP, std::generic_category(), "Landlock before Linux 6.2");
  const std::uint64_t all = kWriteFile | kRemoveMakeAndMove | kTruncate;
  const int rules = check(syscall(kCreateRuleset, &all, sizeof(all), 0), "Landlock");
  for (const auto& path : writable) {
    const PathBeneath rule{std::filesystem::is_directory(path) ? all : kWriteFile | kTruncate,
                           check(open(path.c_str(), O_PATH), path)};
    check(syscall(kAddRule, rules, kPathBeneath, &rule, 0), path);
  }
  check(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "Landlock");
  check(syscall(kRestrictSelf, rules, 0), "Landlock");
}

}  // namespace cognate::launcher
