// What the walk takes in one folder, given the settings and the git files in and above it.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/workspace/git/attributes.h"
#include "analysis/workspace/walk.h"

namespace cognate::workspace {

// Cheap to copy. Every `path` is that of an entry directly in the folder.
class FolderRules {
 public:
  // The rules in a root of the walk. Whatever would skip the root itself is set aside.
  FolderRules(const std::filesystem::path& root, const Settings& settings);
  FolderRules enter(const std::filesystem::path& path) const;
  // The language of any file whose own is unknown.
  void assume(std::optional<syntax::Dialect> dialect) { assumed_ = dialect; }

  const std::filesystem::path& folder() const { return folder_; }
  bool is_top_of_repository() const;
  // False for what is passed over without a word: what is not source code, the languages that the
  // settings leave out, and version control's folders.
  bool concerns(const std::filesystem::path& path, bool is_folder) const;
  std::optional<Skipped> skip(const std::filesystem::path& path, bool is_folder) const;
  bool takes(const std::filesystem::path& path, bool is_folder) const;
  Entry entry(const std::filesystem::path& path) const;
  // The files and submodules below the folder that git has, but has not checked out. The
  // flag marks a submodule.
  std::vector<std::pair<std::filesystem::path, bool>> absent_paths() const;

 private:
  struct Project;
  struct GitFiles;
  class Checkout;

  void read_git_files();
  std::optional<syntax::Dialect> dialect_of(const std::filesystem::path& file) const;
  bool matches_gitignore(const std::filesystem::path& path, bool is_folder) const;
  Attributes::State attribute(const std::filesystem::path& file, Attributes::Mark mark) const;
  bool included(const std::filesystem::path& path, bool is_folder) const;
  std::optional<std::string_view> authorship_reason(const std::filesystem::path& path,
                                                    bool is_folder) const;

  std::filesystem::path folder_;
  std::shared_ptr<const Project> project_;
  std::shared_ptr<const Checkout> checkout_;                // null outside a repository
  std::vector<std::shared_ptr<const GitFiles>> git_files_;  // outermost first
  bool included_ = false;
  // For a folder that was entered only for the files in it that are tracked or included.
  bool ignored_ = false;
  std::optional<std::string_view> inherited_reason_;
  std::optional<syntax::Dialect> assumed_;
};

}  // namespace cognate::workspace
