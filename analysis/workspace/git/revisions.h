// Which two versions of each repository a comparison is between.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "analysis/workspace/git/git.h"

namespace cognate::workspace {

struct Range {
  // A revision, which the working tree is compared with; or `A..B` or `A...B`, as for `git diff`.
  std::string since = "HEAD";
  bool staged = false;  // the index takes the place of the working tree

  // The first revision and the last; HEAD where none is named.
  std::pair<std::string, std::string> commits() const;
};

struct RepositoryVersions {
  Repository repository;
  TrackedFiles staged;
  TrackedFiles before;
  std::optional<TrackedFiles> after;  // nothing for the working tree
  bool is_unborn = false;  // one of the others that has no commit, so nothing to compare with
};

// The range holds in the repository of each root. A submodule follows the commits that its parent
// records, and any other repository among `others` is compared with its own HEAD, if it has one.
// Outer repositories come first. Throws Error if a root is in none, or a commit is missing.
std::vector<RepositoryVersions> versions_in(const std::vector<std::filesystem::path>& roots,
                                            const std::vector<std::filesystem::path>& others,
                                            const Range& range, Network network);

}  // namespace cognate::workspace
