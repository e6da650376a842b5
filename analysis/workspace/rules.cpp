#include "analysis/workspace/rules.h"

#include <algorithm>

#include "analysis/syntax/source.h"
#include "analysis/text.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/origin.h"
#include "models/files/error.h"

namespace cognate::workspace {

namespace fs = std::filesystem;

struct FolderRules::Project {
  Settings settings;
  fs::path base;  // of the patterns
  Patterns exclude;
  Patterns include;
};

struct FolderRules::GitFiles {
  fs::path base;
  Patterns ignored;
  Patterns generated;
  Patterns vendored;
};

namespace {

std::string_view below(const fs::path& base, const fs::path& path) {
  return std::string_view(path.native()).substr(base.native().size());
}

// Like git, takes a file that cannot be read for an empty one.
std::string read_if_present(const fs::path& path) {
  std::error_code absent;
  if (!fs::is_regular_file(path, absent)) return {};
  try {
    return syntax::decode(read_bytes(path));
  } catch (const Error&) {
    return {};
  }
}

// Adds the pattern of a `.gitattributes` line that sets or unsets the attribute.
void add_marked(Patterns& patterns, std::string_view line, const std::string& attribute) {
  const auto words = split(line, " \t");
  if (words.empty() || words.front().starts_with('#')) return;
  for (const std::string_view word : words) {
    if (word == attribute || word == attribute + "=true") patterns.add(words.front());
    if (word == "-" + attribute || word == attribute + "=false") {
      patterns.add("!" + std::string(words.front()));
    }
  }
}

Settings settings_for(const fs::path& root, const Settings& settings) {
  const bool has_own = !lies_within(root, settings.root) && nearest_holding(root, kSettingsFile);
  return has_own ? find_settings(root) : settings;
}

}  // namespace

FolderRules::FolderRules(const fs::path& root, const Settings& settings) {
  Project project{settings_for(root, settings)};
  const fs::path& home = project.settings.root;
  project.base = !home.empty() && lies_within(root, home) ? home : root;
  project.exclude = Patterns(project.settings.exclude);
  project.include = Patterns(project.settings.include);
  project_ = std::make_shared<const Project>(project);

  folder_ = nearest_holding(root, ".git").value_or(project.base);
  read_git_files();
  for (const fs::path& name : root.lexically_relative(folder_)) {
    if (name == ".") continue;
    folder_ /= name;
    if (git_verdict(&GitFiles::ignored, folder_, true) == true) git_files_.clear();
    if (lies_within(folder_, project.base)) included_ = included(folder_, true);
    read_git_files();
  }
}

FolderRules FolderRules::enter(const fs::path& path) const {
  FolderRules inner = *this;
  inner.folder_ = path;
  inner.included_ = included(path, true);
  inner.inherited_reason_ = inner.included_ ? std::nullopt : default_reason(path, true);
  inner.read_git_files();
  return inner;
}

void FolderRules::read_git_files() {
  std::string ignored = read_if_present(folder_ / ".gitignore");
  std::error_code absent;
  if (fs::exists(folder_ / ".git", absent)) {
    git_files_.clear();
    ignored = read_if_present(folder_ / ".git/info/exclude") + "\n" + ignored;
  }
  const std::string attributes = read_if_present(folder_ / ".gitattributes");
  if (ignored.empty() && attributes.empty()) return;

  GitFiles files{folder_};
  for (const std::string_view line : split(ignored, "\r\n")) files.ignored.add(line);
  for (const std::string_view line : split(attributes, "\r\n")) {
    add_marked(files.generated, line, "linguist-generated");
    add_marked(files.vendored, line, "linguist-vendored");
  }
  git_files_.push_back(std::make_shared<const GitFiles>(std::move(files)));
}

std::optional<bool> FolderRules::git_verdict(Patterns GitFiles::* patterns, const fs::path& path,
                                             bool is_folder) const {
  for (auto each = git_files_.rbegin(); each != git_files_.rend(); ++each) {
    const GitFiles& files = **each;
    if (const auto verdict = (files.*patterns).verdict(below(files.base, path), is_folder)) {
      return verdict;
    }
  }
  return std::nullopt;
}

bool FolderRules::included(const fs::path& path, bool is_folder) const {
  return project_->include.verdict(below(project_->base, path), is_folder).value_or(included_);
}

std::optional<std::string_view> FolderRules::default_reason(const fs::path& path,
                                                            bool is_folder) const {
  const SkipSettings& skip = project_->settings.skip;
  if (inherited_reason_) return inherited_reason_;
  Origin origin = is_folder ? origin_of_folder(path) : origin_of_name(path.filename().native());
  if (git_verdict(&GitFiles::generated, path, is_folder) == true) origin = Origin::Generated;
  if (git_verdict(&GitFiles::vendored, path, is_folder) == true) origin = Origin::Vendored;
  if (skip.ignored && git_verdict(&GitFiles::ignored, path, is_folder) == true) {
    return "ignored by .gitignore";
  }
  return workspace::skip_reason(origin, skip);
}

bool FolderRules::concerns(const fs::path& path, bool is_folder) const {
  if (is_folder) {
    const fs::path name = path.filename();
    return name != ".git" && name != ".hg" && name != ".svn" && name != "__pycache__";
  }
  const auto dialect = syntax::dialect_of(path);
  const auto& languages = project_->settings.languages;
  return dialect && (languages.empty() || std::ranges::any_of(languages, [&](auto language) {
                       return language == dialect->language ||
                              (dialect->shared_header && language == syntax::Language::Cpp);
                     }));
}

std::optional<std::string_view> FolderRules::skip_reason(const fs::path& path,
                                                         bool is_folder) const {
  const std::string_view relative = below(project_->base, path);
  if (project_->exclude.verdict(relative, is_folder) == true) return "excluded by the settings";
  if (included(path, is_folder) || (is_folder && project_->include.reaches_below(relative))) {
    return std::nullopt;
  }
  return default_reason(path, is_folder);
}

bool FolderRules::takes(const fs::path& path, bool is_folder) const {
  std::error_code absent;
  return concerns(path, is_folder) && !skip_reason(path, is_folder) &&
         !fs::is_symlink(path, absent);
}

Entry FolderRules::entry(const fs::path& path) const {
  Entry entry = named_entry(path);
  if (!included(path, false)) entry.skip = project_->settings.skip;
  if (git_verdict(&GitFiles::generated, path, false) == false) entry.skip.generated = false;
  return entry;
}

}  // namespace cognate::workspace
