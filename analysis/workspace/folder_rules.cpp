#include "analysis/workspace/folder_rules.h"

#include <algorithm>
#include <mutex>
#include <ranges>

#include "analysis/syntax/source.h"
#include "analysis/workspace/authorship.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/file_types.h"
#include "analysis/workspace/git/git.h"
#include "analysis/workspace/other_languages.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::workspace {

namespace fs = std::filesystem;

namespace {

using Cause = Skipped::Cause;
using Mark = Attributes::Mark;
using State = Attributes::State;

std::string_view below(const fs::path& base, const fs::path& path) {
  const std::string_view rest = std::string_view(path.native()).substr(base.native().size());
  return rest.substr(rest.starts_with('/') ? 1 : 0);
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

Settings settings_for(const fs::path& root, const Settings& settings) {
  const bool has_own = !lies_within(root, settings.root) && nearest_holding(root, kSettingsFile);
  return has_own ? find_settings(root) : settings;
}

}  // namespace

struct FolderRules::Project {
  Settings settings;
  fs::path base;  // of the patterns
  Patterns exclude;
  Patterns include;
};

struct FolderRules::GitFiles {
  fs::path base;
  Patterns ignored;
  Attributes attributes;
};

// A repository's index, read when it is first needed.
class FolderRules::Checkout {
 public:
  Checkout(fs::path top, Attributes overrides)
      : top(std::move(top)), overrides(std::move(overrides)) {}

  // Nothing if git cannot tell.
  const std::optional<TrackedFiles>& files() const {
    std::call_once(read_, [this] {
      try {
        if (const auto repository = Repository::around(top)) files_ = repository->staged_files();
      } catch (const Error&) {
        files_.reset();
      }
    });
    return files_;
  }

  // Whether git tracks the file, or anything in the folder.
  bool tracks(const fs::path& path) const {
    if (!files()) return false;
    const std::string name(below(top, path));
    const auto inside = files_->lower_bound(name + "/");
    return files_->contains(name) ||
           (inside != files_->end() && inside->first.starts_with(name + "/"));
  }

  const fs::path top;
  const Attributes overrides;  // of `.git/info/attributes`

 private:
  mutable std::once_flag read_;
  mutable std::optional<TrackedFiles> files_;
};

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
    if (matches_gitignore(folder_, true)) git_files_.clear();
    if (lies_within(folder_, project.base)) included_ = included(folder_, true);
    read_git_files();
  }
}

FolderRules FolderRules::enter(const fs::path& path) const {
  FolderRules inner = *this;
  inner.folder_ = path;
  inner.included_ = included(path, true);
  inner.ignored_ = !inner.included_ && matches_gitignore(path, true);
  inner.inherited_reason_ = inner.included_ ? std::nullopt : authorship_reason(path, true);
  inner.read_git_files();
  return inner;
}

bool FolderRules::is_top_of_repository() const { return checkout_ && checkout_->top == folder_; }

void FolderRules::read_git_files() {
  std::error_code absent;
  const bool is_top = fs::exists(folder_ / ".git", absent);
  std::string ignored = read_if_present(folder_ / ".gitignore");
  const std::string attributes = read_if_present(folder_ / ".gitattributes");
  if (is_top) {
    git_files_.clear();
    ignored = read_if_present(folder_ / ".git/info/exclude") + "\n" + ignored;
  } else if (ignored.empty() && attributes.empty()) {
    return;
  }
  const Attributes* outermost = git_files_.empty() ? nullptr : &git_files_.front()->attributes;
  GitFiles files{folder_, {}, Attributes(attributes, outermost)};
  for (const std::string_view line : split(ignored, "\r\n")) files.ignored.add(line);
  if (is_top) {
    checkout_ = std::make_shared<const Checkout>(
        folder_, Attributes(read_if_present(folder_ / ".git/info/attributes"), &files.attributes));
  }
  git_files_.push_back(std::make_shared<const GitFiles>(std::move(files)));
}

std::optional<syntax::Dialect> FolderRules::dialect_of(const fs::path& file) const {
  const auto dialect = dialect_of_file(file, project_->settings);
  return dialect ? dialect : assumed_;
}

bool FolderRules::matches_gitignore(const fs::path& path, bool is_folder) const {
  if (ignored_) return true;
  for (const auto& files : std::views::reverse(git_files_)) {
    if (const auto verdict = files->ignored.verdict(below(files->base, path), is_folder))
      return *verdict;
  }
  return false;
}

State FolderRules::attribute(const fs::path& file, Mark mark) const {
  std::optional<State> state;
  if (checkout_) state = checkout_->overrides.state_of(below(checkout_->top, file), mark);
  for (const auto& files : std::views::reverse(git_files_)) {
    if (!state) state = files->attributes.state_of(below(files->base, file), mark);
  }
  return state.value_or(State::Unspecified);
}

bool FolderRules::included(const fs::path& path, bool is_folder) const {
  return project_->include.verdict(below(project_->base, path), is_folder).value_or(included_);
}

std::optional<std::string_view> FolderRules::authorship_reason(const fs::path& path,
                                                               bool is_folder) const {
  if (inherited_reason_) return inherited_reason_;
  Authorship authorship =
      is_folder ? authorship_of_folder(path) : authorship_of_name(path.filename().native());
  if (!is_folder) {
    const State generated = attribute(path, Mark::Generated);
    if (generated == State::Unset && authorship == Authorship::Generated)
      authorship = Authorship::Written;
    if (generated == State::Set) authorship = Authorship::Generated;
    if (attribute(path, Mark::Vendored) == State::Set) authorship = Authorship::Vendored;
  }
  return skip_reason(authorship, project_->settings.skip);
}

bool FolderRules::concerns(const fs::path& path, bool is_folder) const {
  if (is_folder) {
    const fs::path name = path.filename();
    return name != ".git" && name != ".hg" && name != ".svn" && name != "__pycache__";
  }
  const auto dialect = dialect_of(path);
  const auto& languages = project_->settings.languages;
  if (!dialect) return languages.empty() && other_language_of(path);
  return languages.empty() || std::ranges::any_of(languages, [&](syntax::Language language) {
           return language == dialect->language ||
                  (dialect->shared_header && language == base_language(dialect->language));
         });
}

std::optional<Skipped> FolderRules::skip(const fs::path& path, bool is_folder) const {
  const std::string_view relative = below(project_->base, path);
  if (project_->exclude.verdict(relative, is_folder) == true)
    return Skipped{path, "excluded by the settings", Cause::Choice};
  if (!included(path, is_folder) && !(is_folder && project_->include.reaches_below(relative))) {
    if (project_->settings.skip.ignored && matches_gitignore(path, is_folder) &&
        !(checkout_ && checkout_->tracks(path))) {
      // Where git cannot say what it tracks, this is only a guess.
      return Skipped{path, "ignored by .gitignore",
                     checkout_ && !checkout_->files() ? Cause::Default : Cause::Choice};
    }
    if (const auto reason = authorship_reason(path, is_folder))
      return Skipped{path, std::string(*reason), Cause::Default};
  }
  if (is_folder || dialect_of(path)) return std::nullopt;
  return in_unknown_language(path);
}

bool FolderRules::takes(const fs::path& path, bool is_folder) const {
  std::error_code absent;
  return concerns(path, is_folder) && !skip(path, is_folder) && !fs::is_symlink(path, absent);
}

Entry FolderRules::entry(const fs::path& path) const {
  Entry entry = named_entry(path, dialect_of(path).value());
  if (!included(path, false)) entry.skip = project_->settings.skip;
  if (attribute(path, Mark::Generated) == State::Unset) entry.skip.generated = false;
  return entry;
}

std::vector<std::pair<fs::path, bool>> FolderRules::absent_paths() const {
  std::vector<std::pair<fs::path, bool>> absent;
  if (!checkout_ || !checkout_->files()) return absent;
  for (const auto& [name, file] : *checkout_->files()) {
    if (!file.is_sparse && !file.is_submodule) continue;
    const fs::path path = checkout_->top / name;
    std::error_code unreadable;
    if (lies_within(path, folder_) &&
        !fs::exists(file.is_submodule ? path / ".git" : path, unreadable))
      absent.emplace_back(path, file.is_submodule);
  }
  return absent;
}

}  // namespace cognate::workspace
