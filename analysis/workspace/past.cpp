#include "analysis/workspace/past.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/parallel.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/git.h"
#include "models/files/error.h"

namespace cognate::workspace {
namespace {

namespace fs = std::filesystem;

struct OldFile {
  Entry entry;
  std::string bytes;
};

// Git resolves links in a root's path, and the workspace keeps them.
std::optional<Entry> entry_under(const std::vector<fs::path>& roots, const fs::path& real,
                                 const Settings& settings) {
  for (const fs::path& root : roots) {
    const fs::path real_root = fs::canonical(root);
    if (real.empty() || !lies_within(real, real_root)) continue;
    if (auto entry = walk_to(root, root / real.lexically_relative(real_root), settings))
      return entry;
  }
  return std::nullopt;
}

}  // namespace

Past load_past(const Files& files, const std::vector<fs::path>& roots, const std::string& revision,
               const Settings& settings, const Context& context) {
  Past past;
  std::vector<OldFile> old_files;
  std::set<fs::path> visited;
  for (const fs::path& root : roots) {
    const auto repository =
        Repository::around(fs::is_directory(root) ? root : normal_path(root).parent_path());
    if (!repository) {
      throw Error(fmt::format("cannot compare with {}: {} is not in a git repository", revision,
                              display_path(root)));
    }
    if (!visited.insert(repository->root()).second) continue;
    const std::string commit = repository->resolve(revision);
    for (const auto& [before, after] : repository->changes_since(commit)) {
      auto entry = entry_under(roots, after, settings);
      if (entry) past.changed.insert(entry->path);
      if (!entry) entry = entry_under(roots, before, settings);
      if (!entry || before.empty()) continue;
      if (auto bytes = repository->read(commit, before))
        old_files.push_back({*entry, std::move(*bytes)});
    }
  }

  past.files.resize(old_files.size());
  for_each_index(old_files.size(), "Reading the revision", context, [&](std::size_t at) {
    const Loaded loaded = load_bytes(old_files[at].entry, std::move(old_files[at].bytes), context);
    if (const auto* file = std::get_if<FilePtr>(&loaded)) past.files[at] = *file;
  });
  std::erase(past.files, nullptr);
  std::ranges::copy_if(files, std::back_inserter(past.files),
                       [&](const FilePtr& file) { return !past.changed.contains(file->path); });
  std::ranges::sort(past.files, {}, &File::path);
  return past;
}

}  // namespace cognate::workspace
