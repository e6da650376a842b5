// Reads a git repository's history through libgit2. It runs no command, hook or filter of the
// repository. Failures are Errors that name the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace cognate::workspace {

// A file that differs between a revision and the working tree. Paths are absolute.
struct ChangedFile {
  std::filesystem::path before;  // empty if the file is new
  std::filesystem::path after;   // empty if it was deleted
};

// A commit with one parent.
struct Commit {
  std::string id;
  std::string parent;
  std::int64_t time = 0;  // when it was written, in seconds
  std::string summary;
};

// One thread at a time.
class Repository {
 public:
  // The repository around `path`: a work tree, a linked one or a bare repository.
  static std::optional<Repository> around(const std::filesystem::path& path);
  // Clones `url` into `folder` as a bare repository.
  static Repository clone(const std::string& url, const std::filesystem::path& folder);

  Repository(Repository&&) noexcept;
  Repository& operator=(Repository&&) noexcept;
  ~Repository();

  // The top of the work tree, or the folder of a bare repository. Every path here lies under it.
  const std::filesystem::path& root() const;
  // Where its HEAD is kept.
  std::filesystem::path git_folder() const;

  bool has_commits() const;
  // The full id of the commit that `revision` names. The other methods take either.
  std::string resolve(const std::string& revision) const;
  // Regular files, in path order.
  std::vector<std::filesystem::path> files_at(const std::string& revision) const;
  // The file's bytes, or nothing if the revision, or this clone of it, lacks the file.
  std::optional<std::string> read(const std::string& revision,
                                  const std::filesystem::path& path) const;
  // Staged, unstaged and untracked changes alike, with renames followed.
  std::vector<ChangedFile> changes_since(const std::string& revision) const;

  // Those that the revision reaches, newest first; merges and roots are left out.
  std::vector<Commit> history(const std::string& revision = "HEAD") const;
  // A renamed file counts as deleted and new.
  std::vector<ChangedFile> changes_in(const Commit& commit) const;

 private:
  struct State;
  explicit Repository(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace cognate::workspace
