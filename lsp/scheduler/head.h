// Files as they are at git's HEAD, read on demand and remembered. It belongs to one index, and a
// commit or checkout makes a new index. Safe to use from many threads.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "analysis/context.h"
#include "analysis/workspace/file.h"
#include "analysis/workspace/git.h"

namespace cognate::lsp {

class Head {
 public:
  // The committed version of `present`: null if the file is new, and nothing if it lies outside
  // any repository that has a commit.
  std::optional<workspace::FilePtr> version_of(const workspace::FilePtr& present,
                                               const Context& context) const;
  // The files of the repository around `path` whose saved text is not the committed one.
  std::vector<std::filesystem::path> changed_around(const std::filesystem::path& path) const;

 private:
  using Changes = std::vector<workspace::ChangedFile>;

  const Changes& changes_in(const workspace::Repository& repository) const;
  std::optional<workspace::FilePtr> read(const workspace::FilePtr& present,
                                         const Context& context) const;

  mutable std::mutex mutex_;
  mutable std::map<std::filesystem::path, std::optional<workspace::FilePtr>> known_;
  mutable std::map<std::filesystem::path, Changes> changes_;  // by repository
};

// The folder in which git changes HEAD for the repository around `path`.
std::optional<std::filesystem::path> git_folder_of(const std::filesystem::path& path);

}  // namespace cognate::lsp
