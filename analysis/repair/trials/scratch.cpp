#include "analysis/repair/trials/scratch.h"

#include <fmt/format.h>

#include <cstdlib>

#include "analysis/workspace/disk.h"
#include "models/files/error.h"

namespace cognate::repair {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPrefix = "cognate-fix-";

template <typename Visit>
void each_entry(const fs::path& folder, Visit visit) {
  for (fs::recursive_directory_iterator at(folder, fs::directory_options::skip_permission_denied),
       end;
       at != end; ++at) {
    const std::string name = at->path().filename();
    // The working directory may hold the temporary folder itself.
    if (name == ".git" || name.starts_with(kPrefix)) {
      at.disable_recursion_pending();
    } else {
      visit(*at);
    }
  }
}

}  // namespace

void check_copyable(const fs::path& folder) {
  std::uintmax_t bytes = 0;
  std::size_t files = 0;
  each_entry(folder, [&](const fs::directory_entry& entry) {
    std::error_code vanished;
    const std::uintmax_t size = entry.is_symlink(vanished) ? 0 : entry.file_size(vanished);
    bytes += vanished ? 0 : size;
    if (++files > kMaxScratchFiles || bytes > kMaxScratchBytes) {
      throw Error(
          fmt::format("tests run in a copy of {}, which has more than {} GiB or {} files; run from "
                      "a smaller folder",
                      folder.string(), kMaxScratchBytes >> 30U, kMaxScratchFiles));
    }
  });
}

Scratch::Scratch(const fs::path& original)
    : original_(fs::canonical(original)), stamp_(fs::file_time_type::clock::now()) {
  std::string holder = fs::temp_directory_path() / (std::string(kPrefix) + "XXXXXX");
  if (mkdtemp(holder.data()) == nullptr)
    throw Error("cannot make a folder in " + fs::temp_directory_path().string());
  holder_ = holder;
  // Some tools take a project's name from its folder.
  folder_ = holder_ / (original_.has_filename() ? original_.filename() : "root");
  try {
    copy();
  } catch (const fs::filesystem_error& error) {
    std::error_code ignored;
    fs::remove_all(holder_, ignored);
    throw Error(fmt::format("cannot copy {} for the tests: {}", error.path1().string(),
                            error.code().message()));
  }
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(holder_, ignored);
}

void Scratch::copy() {
  fs::create_directory(folder_);
  each_entry(original_, [&](const fs::directory_entry& entry) {
    const fs::path copy = folder_ / entry.path().lexically_relative(original_);
    std::error_code failure;
    if (entry.is_symlink()) {
      const fs::path target =
          fs::weakly_canonical(entry.path().parent_path() / fs::read_symlink(entry), failure);
      const bool inside = workspace::lies_within(target, original_);
      if (!failure)
        fs::create_symlink(inside ? folder_ / target.lexically_relative(original_) : target, copy);
    } else if (entry.is_directory()) {
      fs::create_directory(copy);
    } else if (entry.is_regular_file()) {
      // With its time, a build tool sees that it is up to date.
      if (fs::copy_file(entry, copy, failure)) fs::last_write_time(copy, entry.last_write_time());
      if (failure && failure != std::errc::permission_denied &&
          failure != std::errc::no_such_file_or_directory)
        throw fs::filesystem_error("", entry, failure);
    }
  });
}

fs::path Scratch::path_of(const fs::path& file) const {
  const fs::path real = fs::weakly_canonical(file);
  if (!workspace::lies_within(real, original_)) {
    throw Error(fmt::format("{} lies outside {}, and the tests run in a copy of that folder",
                            real.string(), original_.string()));
  }
  return folder_ / real.lexically_relative(original_);
}

void Scratch::write(const fs::path& file, std::string_view bytes) {
  const fs::path copy = path_of(file);
  // A test may have put a link in its place.
  if (fs::is_symlink(copy)) fs::remove(copy);
  workspace::write_atomically(copy, bytes);
  stamp_ = std::max(stamp_ + std::chrono::seconds(1), fs::file_time_type::clock::now());
  fs::last_write_time(copy, stamp_);
}

}  // namespace cognate::repair
