// What the walk takes in one folder, given the settings and the git files in and above it.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/workspace/patterns.h"
#include "analysis/workspace/walk.h"

namespace cognate::workspace {

// Cheap to copy. Every `path` is that of an entry directly in the folder.
class FolderRules {
 public:
  // The rules in a root of the walk. Whatever would skip the root itself is set aside.
  FolderRules(const std::filesystem::path& root, const Settings& settings);
  FolderRules enter(const std::filesystem::path& path) const;

  const std::filesystem::path& folder() const { return folder_; }
  // False for what is passed over without a word: other languages, and version control's folders.
  bool concerns(const std::filesystem::path& path, bool is_folder) const;
  std::optional<std::string_view> skip_reason(const std::filesystem::path& path,
                                              bool is_folder) const;
  bool takes(const std::filesystem::path& path, bool is_folder) const;
  Entry entry(const std::filesystem::path& path) const;

 private:
  struct Project;
  struct GitFiles;

  void read_git_files();
  std::optional<bool> git_verdict(Patterns GitFiles::* patterns, const std::filesystem::path& path,
                                  bool is_folder) const;
  bool included(const std::filesystem::path& path, bool is_folder) const;
  std::optional<std::string_view> default_reason(const std::filesystem::path& path,
                                                 bool is_folder) const;

  std::filesystem::path folder_;
  std::shared_ptr<const Project> project_;
  std::vector<std::shared_ptr<const GitFiles>> git_files_;  // outermost first
  bool included_ = false;
  // Why the folder would be skipped, if it was entered only to look for what `include` names.
  std::optional<std::string_view> inherited_reason_;
};

}  // namespace cognate::workspace
