// What std::filesystem cannot say about a file or do to one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace cognate::platform {

// The same for all the names of a file, and another once a new file takes its place.
using FileId = std::pair<std::uint64_t, std::uint64_t>;

struct FileStatus {
  FileId id;
  std::uint64_t size = 0;
  std::uint64_t changed = 0;  // in nanoseconds; unlike the time of writing, no one can set it back
  bool is_own = false;        // the user's
};

// All zero if there is no such file. Links are followed.
FileStatus status_of(const std::filesystem::path& path);

// Keeps the permissions, owner, hard links and extended attributes of a file that exists. It is
// replaced in one step where that keeps them, and else overwritten while a copy of the new bytes
// lies beside it. Throws std::system_error, or Error if that copy is all that is left.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

// A new one, whose name starts with `prefix`, for this user alone. Throws Error.
std::filesystem::path make_private_folder(const std::filesystem::path& parent,
                                          std::string_view prefix);

// As a shell would, with `*`, `?` and `[...]`.
bool matches_glob(const std::string& pattern, const std::string& name);

}  // namespace cognate::platform
