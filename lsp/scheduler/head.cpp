#include "lsp/scheduler/head.h"

#include "analysis/workspace/git.h"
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

std::optional<FilePtr> read_committed(const FilePtr& present, const Context& context) {
  const auto repository = repository_around(present->path);
  if (!repository || !repository->has_commits()) return std::nullopt;
  auto bytes = repository->read("HEAD", present->path);
  if (!bytes) return nullptr;
  if (*bytes == present->tree.source.text()) return present;
  const workspace::Loaded loaded =
      workspace::load_bytes(workspace::named_entry(present->path), std::move(*bytes), context);
  const auto* file = std::get_if<FilePtr>(&loaded);
  return file != nullptr ? *file : nullptr;
}

}  // namespace

std::optional<FilePtr> Head::version_of(const FilePtr& present, const Context& context) const {
  const std::scoped_lock lock(mutex_);
  if (const auto found = known_.find(present->path); found != known_.end()) return found->second;
  return known_.emplace(present->path, read_committed(present, context)).first->second;
}

std::optional<std::filesystem::path> git_folder_of(const std::filesystem::path& path) {
  const auto repository = repository_around(path);
  return repository ? std::optional(repository->git_folder()) : std::nullopt;
}

}  // namespace cognate::lsp
