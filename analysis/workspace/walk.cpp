#include "analysis/workspace/walk.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "analysis/workspace/disk.h"
#include "analysis/workspace/rules.h"
#include "models/files/error.h"

namespace cognate::workspace {
namespace {

namespace fs = std::filesystem;

class Walker {
 public:
  void add_file(const fs::path& file) {
    if (!syntax::dialect_of(file)) {
      listing_.skipped.push_back({file, "unknown language"});
    } else if (seen_.insert(fs::canonical(file)).second) {
      listing_.entries.push_back(named_entry(file));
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
    auto& [entries, skipped, folders] = listing_;
    std::ranges::sort(entries, {}, &Entry::path);
    // What one root skips, another may name.
    std::erase_if(skipped, [&](const Skipped& each) {
      return std::ranges::binary_search(entries, each.path, {}, &Entry::path) ||
             (std::ranges::count(roots, each.path) > 0 && fs::is_directory(each.path));
    });
    std::ranges::stable_sort(skipped, {}, &Skipped::path);
    skipped.erase(std::ranges::unique(skipped, {}, &Skipped::path).begin(), skipped.end());
    return std::move(listing_);
  }

 private:
  void visit(const fs::directory_entry& entry, const FolderRules& rules) {
    const fs::path& path = entry.path();
    std::error_code vanished;
    const bool is_folder = entry.is_directory(vanished);
    if (!rules.concerns(path, is_folder)) return;
    if (const auto reason = rules.skip_reason(path, is_folder)) {
      listing_.skipped.push_back({path, std::string(*reason)});
    } else if (entry.is_symlink(vanished)) {
      listing_.skipped.push_back({path, "symbolic link"});
    } else if (is_folder) {
      pending_.push_back(rules.enter(path));
    } else if (!entry.is_regular_file(vanished)) {
      listing_.skipped.push_back({path, "not a regular file"});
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

// The rules inside `folder`, if the walk gets there.
std::optional<FolderRules> rules_within(const fs::path& root, const fs::path& folder,
                                        const Settings& settings) {
  if (!lies_within(folder, root)) return std::nullopt;
  FolderRules rules(root, settings);
  for (const fs::path& name : folder.lexically_relative(root)) {
    if (name == ".") continue;
    const fs::path next = rules.folder() / name;
    if (!rules.takes(next, true)) return std::nullopt;
    rules = rules.enter(next);
  }
  return rules;
}

}  // namespace

Entry named_entry(const fs::path& file) {
  const auto dialect = syntax::dialect_of(file);
  if (!dialect) {
    throw Error(
        fmt::format("{}: unknown language; Cognate reads C, C++, C#, Go, Java, JavaScript, "
                    "Python, Rust and TypeScript",
                    display_path(file)));
  }
  return {normal_path(file), *dialect, {false, false, false, false}};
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
      walker.add_file(normal.back());
    }
  }
  std::ranges::sort(folders);
  for (const fs::path& folder : folders) walker.add_folder(folder, settings);
  Listing listing = std::move(walker).finish(normal);
  if (folders.empty() && listing.entries.empty() && !roots.empty()) named_entry(roots.front());
  return listing;
}

std::optional<Entry> walk_to(const fs::path& root, const fs::path& file, const Settings& settings) {
  const fs::path path = normal_path(file);
  if (!syntax::dialect_of(path)) return std::nullopt;
  if (path == normal_path(root)) return named_entry(path);
  const auto rules = rules_within(normal_path(root), path.parent_path(), settings);
  if (!rules || !rules->takes(path, false)) return std::nullopt;
  return rules->entry(path);
}

}  // namespace cognate::workspace
