// A private copy of the working directory, in which one file is patched again and again.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace cognate::repair {

// A folder with more is refused.
inline constexpr std::uintmax_t kMaxScratchBytes = std::uintmax_t{4} << 30U;
inline constexpr std::size_t kMaxScratchFiles = 300'000;

// Throws Error if the folder is too large to copy.
void check_copyable(const std::filesystem::path& folder);

class Scratch {
 public:
  // Leaves out `.git`. A link that leads into `original` leads into the copy. Throws Error.
  explicit Scratch(const std::filesystem::path& original);
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::filesystem::path& folder() const { return folder_; }
  // The counterpart of a file. Throws Error unless it really lies within the original.
  std::filesystem::path path_of(const std::filesystem::path& file) const;
  // Each version gets a later whole second, or caches such as Python's would miss the change.
  void write(const std::filesystem::path& file, std::string_view bytes);

 private:
  void copy();

  std::filesystem::path original_;
  std::filesystem::path holder_;
  std::filesystem::path folder_;
  std::filesystem::file_time_type stamp_;
};

}  // namespace cognate::repair
