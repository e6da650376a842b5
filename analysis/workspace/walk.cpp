#include "analysis/workspace/walk.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "analysis/workspace/disk.h"
#include "analysis/workspace/file_types.h"
#include "analysis/workspace/folder_rules.h"
#include "analysis/workspace/other_languages.h"
#include "support/error.h"

namespace cognate::workspace {
namespace {

namespace fs = std::filesystem;

using Cause = Skipped::Cause;

// The rules inside `folder`, if the walk gets there.
std::optional<FolderRules> descend(FolderRules rules, const fs::path& folder) {
  if (!lies_within(folder, rules.folder())) return std::nullopt;
  for (const fs::path& name : folder.lexically_relative(rules.folder())) {
    if (name == ".") continue;
    const fs::path next = rules.folder() / name;
    if (!rules.takes(next, true)) return std::nullopt;
    rules = rules.enter(next);
  }
  return rules;
}

[[noreturn]] void refuse_unknown_language(const fs::path& file) {
  std::vector<std::string_view> titles;
  std::ranges::transform(syntax::all_languages(), std::back_inserter(titles),
                         syntax::language_title);
  std::ranges::sort(titles);
  throw Error(fmt::format("{}: unknown language; Cognate reads {} and {}", display_path(file),
                          fmt::join(titles.begin(), titles.end() - 1, ", "), titles.back()));
}

class Walker {
 public:
  void add_file(const fs::path& file, const Settings& settings) {
    if (const auto dialect = dialect_of_file(file, settings); !dialect) {
      listing_.skipped.push_back(in_unknown_language(file));
    } else if (seen_.insert(fs::canonical(file)).second) {
      listing_.entries.push_back(named_entry(file, *dialect));
    }
  }

  void add_folder(const fs::path& root, const Settings& settings) {
    root_ = root;
    real_root_ = fs::canonical(root);
    pending_.push_back(FolderRules(root, settings));
    while (!pending_.empty()) {
      const FolderRules rules = std::move(pending_.back());
      pending_.pop_back();
      listing_.folders.push_back(rules.folder());
      if (rules.is_top_of_repository()) listing_.repositories.push_back(rules.folder());
      if (rules.is_top_of_repository() || rules.folder() == root) add_absent(rules);
      std::error_code error;
      for (fs::directory_iterator entry(rules.folder(), error), end; !error && entry != end;
           entry.increment(error)) {
        visit(*entry, rules);
      }
      if (error && rules.folder() == root) {
        throw Error(fmt::format("cannot read {}: {}", display_path(root), error.message()));
      }
      if (error) listing_.skipped.push_back({rules.folder(), "unreadable: " + error.message()});
    }
  }

  Listing finish(const std::vector<fs::path>& roots) && {
    // What one root skips, another may name.
    std::erase_if(listing_.skipped, [&](const Skipped& each) {
      return std::ranges::count(roots, each.path) > 0 && fs::is_directory(each.path);
    });
    listing_.tidy();
    return std::move(listing_);
  }

 private:
  void add_absent(const FolderRules& rules) {
    std::optional<FolderRules> inner;
    for (const auto& [path, is_submodule] : rules.absent_paths()) {
      if (!inner || inner->folder() != path.parent_path())
        inner = descend(rules, path.parent_path());
      if (inner && inner->takes(path, is_submodule))
        listing_.skipped.push_back({path, "not checked out", Cause::Default});
    }
  }

  void visit(const fs::directory_entry& entry, const FolderRules& rules) {
    const fs::path& path = entry.path();
    std::error_code vanished;
    const bool is_folder = entry.is_directory(vanished);
    if (!rules.concerns(path, is_folder)) return;
    if (auto skipped = rules.skip(path, is_folder)) {
      if (is_folder || skipped->cause == Cause::Language || !other_language_of(path))
        listing_.skipped.push_back(std::move(*skipped));
    } else if (entry.is_symlink(vanished)) {
      listing_.skipped.push_back({path, "symbolic link", Cause::Default});
    } else if (is_folder) {
      pending_.push_back(rules.enter(path));
    } else if (!entry.is_regular_file(vanished)) {
      listing_.skipped.push_back({path, "not a regular file", Cause::Default});
    } else if (seen_.insert(real_root_ / path.lexically_relative(root_)).second) {
      listing_.entries.push_back(rules.entry(path));
    }
  }

  Listing listing_;
  std::set<fs::path> seen_;  // without links, so that no file is reported as a copy of itself
  std::vector<FolderRules> pending_;
  fs::path root_;
  fs::path real_root_;
};

}  // namespace

void Listing::tidy() {
  std::ranges::sort(entries, {}, &Entry::path);
  std::erase_if(skipped, [&](const Skipped& each) {
    return std::ranges::binary_search(entries, each.path, {}, &Entry::path);
  });
  std::ranges::stable_sort(skipped, {}, &Skipped::path);
  skipped.erase(std::ranges::unique(skipped, {}, &Skipped::path).begin(), skipped.end());
}

Skipped in_unknown_language(const fs::path& file) {
  const auto language = other_language_of(file);
  return {file, language ? fmt::format("unknown language: {}", *language) : "unknown language",
          Cause::Language};
}

Entry named_entry(const fs::path& file, syntax::Dialect dialect) {
  return {normal_path(file), dialect, {false, false, false, false}};
}

Listing walk(const std::vector<fs::path>& roots, const Settings& settings) {
  std::vector<fs::path> normal;
  std::vector<fs::path> folders;
  Walker walker;
  for (const fs::path& root : roots) {
    std::error_code error;
    const fs::file_status status = fs::status(root, error);
    if (error) throw Error(fmt::format("cannot read {}: {}", display_path(root), error.message()));
    normal.push_back(normal_path(root));
    if (fs::is_directory(status)) {
      folders.push_back(normal.back());
    } else {
      walker.add_file(normal.back(), settings);
    }
  }
  std::ranges::sort(folders);
  for (const fs::path& folder : folders) walker.add_folder(folder, settings);
  Listing listing = std::move(walker).finish(normal);
  if (folders.empty() && listing.entries.empty() && !roots.empty())
    refuse_unknown_language(roots.front());
  return listing;
}

Scope::Scope(const fs::path& root, const Settings& settings) : root_(normal_path(root)) {
  if (fs::is_directory(root_)) rules_ = std::make_shared<const FolderRules>(root_, settings);
}

std::optional<Entry> Scope::entry_for(const fs::path& file,
                                      std::optional<syntax::Dialect> assumed) const {
  const fs::path path = normal_path(file);
  if (path == root_) {
    const auto dialect = dialect_of_file(path, file_settings(path));
    return dialect ? std::optional(named_entry(path, *dialect)) : std::nullopt;
  }
  auto rules = rules_ ? descend(*rules_, path.parent_path()) : std::nullopt;
  if (!rules) return std::nullopt;
  rules->assume(assumed);
  return rules->takes(path, false) ? std::optional(rules->entry(path)) : std::nullopt;
}

bool Scope::enters(const fs::path& folder) const {
  return rules_ && descend(*rules_, normal_path(folder));
}

}  // namespace cognate::workspace
