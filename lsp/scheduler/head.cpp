#include "lsp/scheduler/head.h"

#include "analysis/workspace/loader.h"
#include "models/files/error.h"

namespace cognate::lsp {
namespace {

using workspace::FilePtr;
using workspace::Repository;

// A repository that cannot be opened, such as another user's, counts as none.
std::optional<Repository> repository_around(const std::filesystem::path& path) {
  try {
    return Repository::around(path);
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::optional<Repository> with_commits_around(const std::filesystem::path& path) {
  auto repository = repository_around(path);
  return repository && repository->has_commits() ? std::move(repository) : std::nullopt;
}

}  // namespace

const Head::Changes& Head::changes_in(const Repository& repository) const {
  const auto [known, is_new] = changes_.try_emplace(repository.root());
  try {
    if (is_new) known->second = repository.changes_since("HEAD");
  } catch (const Error&) {
    // libgit2 cannot read a split or sparse index, and all that is lost is following renames.
    known->second.clear();
  }
  return known->second;
}

std::optional<FilePtr> Head::read(const FilePtr& present, const Context& context) const {
  const auto repository = with_commits_around(present->path);
  if (!repository) return std::nullopt;
  auto bytes = repository->read("HEAD", present->path);
  if (!bytes) {
    for (const auto& [before, after] : changes_in(*repository)) {
      if (after == present->path && !before.empty()) bytes = repository->read("HEAD", before);
    }
  }
  if (!bytes) return nullptr;
  if (*bytes == present->tree.source.text()) return present;
  const workspace::Loaded loaded =
      workspace::load_bytes(workspace::named_entry(present->path), std::move(*bytes), context);
  const auto* file = std::get_if<FilePtr>(&loaded);
  return file != nullptr ? *file : nullptr;
}

std::optional<FilePtr> Head::version_of(const FilePtr& present, const Context& context) const {
  const std::scoped_lock lock(mutex_);
  if (const auto found = known_.find(present->path); found != known_.end()) return found->second;
  return known_.emplace(present->path, read(present, context)).first->second;
}

std::vector<std::filesystem::path> Head::changed_around(const std::filesystem::path& path) const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::filesystem::path> paths;
  if (const auto repository = with_commits_around(path)) {
    for (const auto& [before, after] : changes_in(*repository)) {
      if (!before.empty() && !after.empty()) paths.push_back(after);
    }
  }
  return paths;
}

std::optional<std::filesystem::path> git_folder_of(const std::filesystem::path& path) {
  const auto repository = repository_around(path);
  return repository ? std::optional(repository->git_folder()) : std::nullopt;
}

}  // namespace cognate::lsp
