// The source files in some folders of a repository, commit by commit, and drift among them.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "analysis/drift/drift.h"
#include "analysis/workspace/git/git.h"

namespace cognate::training {

class History {
 public:
  // Throws Error if the first is not in a repository.
  History(const std::vector<std::filesystem::path>& folders, const Context& context);

  const workspace::Repository& repository() const { return repository_; }
  // Neither new nor deleted ones. None for a commit so large that it is an import or a
  // reformatting.
  std::vector<workspace::ChangedFile> files_changed_in(const workspace::Commit& commit) const;
  std::vector<drift::Versions> changes_in(const workspace::Commit& commit) const;

  // Indexes the commit's parent, for `drift_of` any part of `changed`.
  void go_before(const workspace::Commit& commit, const std::vector<drift::Versions>& changed);
  // The earlier version of a changed file is the very one in `changed`.
  workspace::Files files_at(const std::string& revision,
                            const std::vector<drift::Versions>& changed);
  std::vector<drift::Drift> drift_of(const std::vector<drift::Versions>& changed) const;

 private:
  bool is_wanted(const std::filesystem::path& path) const;

  std::vector<std::filesystem::path> folders_;
  const Context& context_;
  const workspace::Repository repository_;
  std::map<std::filesystem::path, std::pair<std::string, workspace::FilePtr>>
      latest_;  // with its blob's id
  std::optional<clones::TwinIndex> twins_;
  std::optional<clones::CopyIndex> copies_;
};

}  // namespace cognate::training
