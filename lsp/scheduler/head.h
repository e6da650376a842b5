// Files as they are at git's HEAD, read on demand and remembered. It belongs to one index, and a
// commit or checkout makes a new index. Safe to use from many threads.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>

#include "analysis/context.h"
#include "analysis/workspace/file.h"

namespace cognate::lsp {

class Head {
 public:
  // The committed version of `present`: null if the file is new, and nothing if it lies outside
  // any repository that has a commit.
  std::optional<workspace::FilePtr> version_of(const workspace::FilePtr& present,
                                               const Context& context) const;

 private:
  mutable std::mutex mutex_;
  mutable std::map<std::filesystem::path, std::optional<workspace::FilePtr>> known_;
};

// The folder in which git changes HEAD for the repository around `path`.
std::optional<std::filesystem::path> git_folder_of(const std::filesystem::path& path);

}  // namespace cognate::lsp
