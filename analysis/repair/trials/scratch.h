// Temporary folders, and copies of a project in them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <stop_token>
#include <string_view>

namespace cognate::repair {

// A folder with more is not copied.
inline constexpr std::uintmax_t kMaxScratchBytes = std::uintmax_t{4} << 30U;
inline constexpr std::size_t kMaxScratchFiles = 300'000;

// What a copy of a folder would hold. Counting ends past kMaxScratchFiles.
struct Contents {
  std::uintmax_t bytes = 0;
  std::size_t files = 0;
  std::set<std::filesystem::path> outside;  // where the links that leave the folder lead

  bool is_copyable() const { return bytes <= kMaxScratchBytes && files <= kMaxScratchFiles; }
};

Contents contents_of(const std::filesystem::path& folder);

// Removed with all that is in it, read-only or not.
class Scratch {
 public:
  explicit Scratch(const std::filesystem::path& parent);
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

enum class Links {
  Verbatim,    // for a copy that will be seen at the original's path
  Retargeted,  // one that leads into the original leads into the copy
};

// When each file of a copy was last written.
using FileTimes = std::map<std::filesystem::path, std::filesystem::file_time_type>;

// Leaves out `.git`. Throws Error, or Cancelled.
FileTimes copy_project(const std::filesystem::path& original, const std::filesystem::path& copy,
                       Links links, const std::stop_token& stop);

// Adds the files of `original` that its copy-on-write layer replaces or deletes. Hidden folders are
// left out, since tools keep their caches there.
void add_overwritten(const std::filesystem::path& original, const std::filesystem::path& layer,
                     std::set<std::filesystem::path>& files);

// Makes the folders above `original` again under `top`, each with links to all else that it holds,
// so that a path such as `../testdata` works from a copy there.
void mirror_surroundings(const std::filesystem::path& original, const std::filesystem::path& top);

// Writes `file`, a path relative to `copy`. Whatever a test has put in its way, such as a link to
// the user's files, is replaced and never followed. Permissions come from `original`.
void write_in_copy(const std::filesystem::path& original, const std::filesystem::path& copy,
                   const std::filesystem::path& file, std::string_view bytes);

}  // namespace cognate::repair
