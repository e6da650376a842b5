// The two ways in which Linux lets a process give up writing to the user's files. Both hold for all
// that it starts. Failures throw std::system_error.
#pragma once

#include <cerrno>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

namespace cognate::launcher {

// An optional layer is kept in a folder under `source`, whose name is its path with this for `/`.
inline constexpr char kSlashInName = '%';

struct Mount {
  enum class Kind {
    Layer,          // `target` stays in view, and what is written to it goes to `source`/upper
    OptionalLayer,  // the same for as much of `target` as allows it
    Bind,           // `source` takes the place of `target`
    ReadOnlyBind,
  };

  Kind kind;
  std::filesystem::path source;
  std::filesystem::path target;
};

// Enters a mount namespace in which all is read-only but these, which are mounted in order.
void confine_by_mounts(const std::vector<Mount>& mounts);

// Denies writing anywhere but at or below these paths.
void confine_by_landlock(const std::vector<std::filesystem::path>& writable);

inline int check(long result, const std::string& action) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), action);
  return static_cast<int>(result);
}

}  // namespace cognate::launcher
