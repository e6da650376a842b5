// Reads a repository through the user's own git, so every kind that git opens will do. It writes
// nothing there, and starts none of the repository's programs. Failures are Errors that name the
// cause. Safe to use from many threads.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/workspace/git/git_command.h"

namespace cognate::workspace {

// A regular file or a submodule, in a commit or in the index.
struct TrackedFile {
  std::string id;  // of its blob, or of the submodule's commit; empty during a conflict
  bool is_submodule = false;
  bool is_sparse = false;     // a sparse checkout leaves it off the disk
  bool is_unwatched = false;  // git was told not to look for changes to it
};

// By path from the top of the repository.
using TrackedFiles = std::map<std::string, TrackedFile, std::less<>>;

// Paths are absolute.
struct ChangedFile {
  std::filesystem::path before;  // empty if the file is new
  std::filesystem::path after;   // empty if it was deleted
};

// With the ids of its two blobs.
struct ChangedBlob {
  ChangedFile file;
  std::string before;
  std::string after;
};

// A commit with one parent.
struct Commit {
  std::string id;
  std::string parent;
  std::int64_t time = 0;  // when it was written, in seconds
  std::string summary;
};

class Repository {
 public:
  // The repository around `path`: a work tree, a linked one or a bare repository.
  static std::optional<Repository> around(const std::filesystem::path& path,
                                          Network network = Network::Off);
  // Clones `url` into `folder` as a bare repository.
  static Repository clone(const std::string& url, const std::filesystem::path& folder);

  // The top of the work tree, or the folder of a bare repository, without symbolic links.
  const std::filesystem::path& root() const { return root_; }
  // Where its HEAD is kept.
  const std::filesystem::path& git_folder() const { return git_folder_; }
  bool is_partial() const { return !git_.promisor().empty(); }

  bool has_commits() const { return find("HEAD").has_value(); }
  // The full id of the commit that `revision` names. The other methods take either.
  std::optional<std::string> find(const std::string& revision) const;
  std::string resolve(const std::string& revision) const;
  std::string merge_base(const std::string& one, const std::string& other) const;

  TrackedFiles files_at(const std::string& revision) const;
  TrackedFiles staged_files() const;
  // The tracked files that may differ from the index, by path from the top.
  std::vector<std::string> unstaged_paths() const;

  // The bytes of each blob, or nothing for one that this clone lacks and could not fetch.
  std::vector<std::optional<std::string>> read(const std::vector<std::string>& ids) const;
  // In bytes, or 0 for a blob that this clone lacks.
  std::vector<std::size_t> sizes_of(const std::vector<std::string>& ids) const;
  // Nothing if the revision, or this clone of it, lacks the file.
  std::optional<std::string> read(const std::string& revision,
                                  const std::filesystem::path& path) const;

  // Those that the revision reaches, newest first; merges and roots are left out.
  std::vector<Commit> history(const std::string& revision = "HEAD") const;
  // Those of `A..B` that have the trailer, oldest first, each with its value for a summary.
  std::vector<Commit> commits_with_trailer(const std::pair<std::string, std::string>& range,
                                           std::string_view key) const;
  // The commit that last changed a line of the file at HEAD, unless that is a root or a merge.
  std::optional<Commit> blame(const std::filesystem::path& file, std::uint32_t line) const;
  // The ids of the latest commits that changed the file, newest first.
  std::vector<std::string> commits_of(const std::filesystem::path& file, std::size_t most) const;
  // A renamed file counts as deleted and new.
  std::vector<ChangedFile> changes_in(const Commit& commit) const;
  // The same for each of many commits, in one run of git.
  std::vector<std::vector<ChangedBlob>> blobs_changed_in(std::span<const Commit> commits) const;

 private:
  Repository(std::filesystem::path root, std::filesystem::path git_folder, Network network);

  std::vector<Commit> log(std::vector<std::string> arguments,
                          std::string_view summary = "%s") const;
  std::string name_of(const std::filesystem::path& path) const;

  std::filesystem::path root_;
  std::filesystem::path git_folder_;
  GitCommand git_;
};

}  // namespace cognate::workspace
