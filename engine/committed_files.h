// Files as they are at git's HEAD. It belongs to one index, and any change on disk makes a new
// index. Once it is filled, it is safe to use from many threads.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "analysis/context.h"
#include "analysis/workspace/file.h"
#include "analysis/workspace/git/changes.h"

namespace cognate::engine {

class CommittedFiles {
 public:
  void add(const workspace::Changes& changes);

  // The committed version of a file, given its saved one, if any: null if the file is new, and
  // nothing if it lies outside any repository that has a commit.
  std::optional<workspace::FilePtr> version_of(const std::filesystem::path& path,
                                               const workspace::FilePtr& saved,
                                               const Context& context) const;
  // The files whose saved text is not the committed one.
  const std::set<std::filesystem::path>& changed() const { return changed_; }

 private:
  std::vector<std::filesystem::path> repositories_;
  std::set<std::filesystem::path> changed_;
  std::map<std::filesystem::path, workspace::Entry> committed_;
  mutable std::mutex mutex_;
  mutable std::map<std::filesystem::path, workspace::FilePtr> parsed_;
};

}  // namespace cognate::engine
