#include "training/drift/history.h"

#include <algorithm>

#include "analysis/workspace/disk.h"
#include "analysis/workspace/git/committed.h"
#include "support/error.h"

namespace cognate::training {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostFiles = 20;

workspace::Repository repository_of(const fs::path& folder) {
  auto found = workspace::Repository::around(fs::canonical(folder));
  if (!found) throw Error(workspace::display_path(folder) + " is not in a git repository");
  return std::move(*found);
}

}  // namespace

History::History(const std::vector<fs::path>& folders, const Context& context)
    : context_(context), repository_(repository_of(folders.front())) {
  for (const fs::path& folder : folders)
    folders_.push_back(fs::weakly_canonical(fs::absolute(folder)));
}

bool History::is_wanted(const fs::path& path) const {
  return std::ranges::any_of(
             folders_,
             [&](const fs::path& folder) { return workspace::lies_within(path, folder); }) &&
         syntax::dialect_of(path).has_value();
}

workspace::Files History::files_at(const std::string& revision,
                                   const std::vector<drift::Versions>& changed) {
  std::vector<fs::path> paths;
  std::vector<fs::path> unread;
  std::vector<std::string> ids;
  for (const auto& [name, file] : repository_.files_at(revision)) {
    const fs::path path = repository_.root() / name;
    if (file.is_submodule || !is_wanted(path)) continue;
    paths.push_back(path);
    if (std::exchange(latest_[path].first, file.id) == file.id) continue;
    unread.push_back(path);
    ids.push_back(file.id);
  }
  std::vector<std::optional<std::string>> blobs = repository_.read(ids);
  for (std::size_t at = 0; at < unread.size(); ++at)
    latest_[unread[at]].second =
        workspace::file_of_blob(unread[at], std::move(blobs[at]), context_);
  for (const drift::Versions& file : changed) {
    if (file.before) latest_[file.before->path].second = file.before;
  }
  std::ranges::sort(paths);
  workspace::Files files;
  for (const fs::path& path : paths) {
    if (latest_[path].second) files.push_back(latest_[path].second);
  }
  return files;
}

std::vector<workspace::ChangedFile> History::files_changed_in(
    const workspace::Commit& commit) const {
  std::vector<workspace::ChangedFile> files = repository_.changes_in(commit);
  std::erase_if(files, [&](const workspace::ChangedFile& file) {
    return !is_wanted(file.before) || !is_wanted(file.after);
  });
  if (files.size() > kMostFiles) files.clear();
  return files;
}

std::vector<drift::Versions> History::changes_in(const workspace::Commit& commit) const {
  std::vector<drift::Versions> changed;
  for (const auto& [before, after] : files_changed_in(commit))
    changed.push_back({file_at(repository_, commit.parent, before, context_),
                       file_at(repository_, commit.id, after, context_)});
  std::erase_if(changed, [](const drift::Versions& file) { return !file.before || !file.after; });
  return changed;
}

void History::go_before(const workspace::Commit& commit,
                        const std::vector<drift::Versions>& changed) {
  const workspace::Files files = files_at(commit.parent, changed);
  twins_ = clones::TwinIndex(files, context_, twins_ ? &*twins_ : nullptr);
  copies_ = clones::CopyIndex(files, {}, context_, copies_ ? &*copies_ : nullptr);
}

std::vector<drift::Drift> History::drift_of(const std::vector<drift::Versions>& changed) const {
  return drift::find_drift(
      changed, {.twins = twins_ ? &*twins_ : nullptr, .copies = copies_ ? &*copies_ : nullptr},
      context_);
}

}  // namespace cognate::training
