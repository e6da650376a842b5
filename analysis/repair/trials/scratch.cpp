#include "analysis/repair/trials/scratch.h"

#include <fmt/format.h>

#include <cstdlib>

#include "analysis/context.h"
#include "analysis/workspace/disk.h"
#include "support/error.h"
#include "support/platform/files.h"

namespace cognate::repair {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPrefix = "cognate-fix-";

// Until `visit` returns false.
template <typename Visit>
void each_entry(const fs::path& folder, Visit visit) {
  for (fs::recursive_directory_iterator at(folder, fs::directory_options::skip_permission_denied),
       end;
       at != end; ++at) {
    const std::string name = at->path().filename();
    // The working directory may hold the temporary folder itself.
    if (name == ".git" || name.starts_with(kPrefix)) {
      at.disable_recursion_pending();
    } else if (!visit(*at)) {
      return;
    }
  }
}

// Empty for a loop.
fs::path target_of(const fs::path& link) {
  std::error_code loop;
  return fs::weakly_canonical(link.parent_path() / fs::read_symlink(link, loop), loop);
}

void make_removable(const fs::path& folder) {
  std::error_code ignored;
  fs::permissions(folder, fs::perms::owner_all, fs::perm_options::add, ignored);
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (!entry.is_symlink(ignored) && entry.is_directory(ignored)) make_removable(entry);
  }
}

// False if it is unreadable, or gone.
bool copy_regular_file(const fs::directory_entry& file, const fs::path& copy) {
  std::error_code failure;
  // With its time, a build tool sees that it is up to date.
  if (fs::copy_file(file, copy, failure)) fs::last_write_time(copy, file.last_write_time());
  if (failure && failure != std::errc::permission_denied &&
      failure != std::errc::no_such_file_or_directory)
    throw fs::filesystem_error("", file, failure);
  return !failure;
}

}  // namespace

Contents contents_of(const fs::path& folder) {
  Contents contents;
  each_entry(folder, [&](const fs::directory_entry& entry) {
    std::error_code vanished;
    if (entry.is_symlink(vanished)) {
      const fs::path target = target_of(entry);
      if (!target.empty() && !workspace::lies_within(target, folder))
        contents.outside.insert(target);
    } else if (const std::uintmax_t size = entry.file_size(vanished); !vanished) {
      contents.bytes += size;
    }
    return ++contents.files <= kMaxScratchFiles;
  });
  return contents;
}

Scratch::Scratch(const fs::path& parent) : path_(platform::make_private_folder(parent, kPrefix)) {}

Scratch::~Scratch() {
  make_removable(path_);
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

FileTimes copy_project(const fs::path& original, const fs::path& copy, Links links,
                       const std::stop_token& stop) try {
  const auto counterpart = [&](const fs::path& path) {
    return copy / path.lexically_relative(original);
  };
  FileTimes times;
  fs::create_directories(copy);
  each_entry(original, [&](const fs::directory_entry& entry) {
    if (stop.stop_requested()) throw Cancelled();
    if (entry.is_symlink() && links == Links::Verbatim) {
      fs::copy_symlink(entry, counterpart(entry));
    } else if (entry.is_symlink()) {
      if (const fs::path target = target_of(entry); !target.empty())
        fs::create_symlink(workspace::lies_within(target, original) ? counterpart(target) : target,
                           counterpart(entry));
    } else if (entry.is_directory()) {
      fs::create_directory(counterpart(entry));
    } else if (entry.is_regular_file()) {
      if (copy_regular_file(entry, counterpart(entry)))
        times[counterpart(entry)] = fs::last_write_time(counterpart(entry));
    }
    return true;
  });
  return times;
} catch (const fs::filesystem_error& error) {
  throw Error(fmt::format("cannot copy {} for the tests: {}", error.path1().string(),
                          error.code().message()));
}

void add_overwritten(const fs::path& original, const fs::path& layer, std::set<fs::path>& files) {
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(layer, unreadable)) {
    const fs::path name = entry.path().filename();
    if (!fs::exists(fs::symlink_status(original / name, unreadable))) continue;
    if (!fs::is_directory(entry.symlink_status(unreadable))) {
      files.insert(original / name);
    } else if (!name.native().starts_with('.')) {
      add_overwritten(original / name, entry, files);
    }
  }
}

void mirror_surroundings(const fs::path& original, const fs::path& top) {
  fs::path folder = original.root_path();
  for (const fs::path& step : original.relative_path()) {
    const fs::path mirror = top / folder.relative_path();
    fs::create_directories(mirror);
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
      const fs::path name = entry.path().filename();
      if (name != step && name != ".git") fs::create_symlink(entry, mirror / name);
    }
    folder /= step;
  }
}

void write_in_copy(const fs::path& original, const fs::path& copy, const fs::path& file,
                   std::string_view bytes) {
  fs::path folder = copy;
  const auto ensure_folder = [&] {
    if (!fs::is_directory(fs::symlink_status(folder))) {
      fs::remove(folder);
      fs::create_directory(folder);
    }
    fs::permissions(folder, fs::perms::owner_all, fs::perm_options::add);
  };
  ensure_folder();
  for (const fs::path& step : file.parent_path()) {
    folder /= step;
    ensure_folder();
  }
  fs::remove_all(copy / file);
  workspace::write_atomically(copy / file, bytes);
  std::error_code unsaved;
  if (const auto status = fs::status(original / file, unsaved); !unsaved)
    fs::permissions(copy / file, status.permissions());
}

}  // namespace cognate::repair
