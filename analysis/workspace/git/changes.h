// The source files under some roots, before and after a change in git. Nothing is parsed here.
#pragma once

#include <filesystem>
#include <set>
#include <vector>

#include "analysis/workspace/git/revisions.h"
#include "analysis/workspace/walk.h"

namespace cognate::workspace {

struct Changes {
  // The walk of the later version: a file that is otherwise on the disk carries its bytes.
  Listing after;
  std::set<std::filesystem::path> changed;  // the entries of `after` that are new or differ
  // The files that differ or were deleted, as they were. A renamed one has its later path.
  std::vector<Entry> before;
  std::vector<std::filesystem::path> repositories;  // the tops of those that were compared
  std::vector<std::filesystem::path> git_folders;   // of those, and of any without a commit
};

struct ChangeQuery {
  std::vector<std::filesystem::path> roots;  // each must be in a repository
  std::vector<std::filesystem::path> ports;  // see `versions_in`
  Range range;
  // If false, as in an editor, git downloads nothing, and a sparse checkout is not filled in.
  bool thorough = true;
};

// Throws Error, naming the cause, if git cannot give either version.
Changes find_changes(const ChangeQuery& query, const Settings& settings);

}  // namespace cognate::workspace
