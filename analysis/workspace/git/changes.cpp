#include "analysis/workspace/git/changes.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "analysis/syntax/parser.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/git/renames.h"
#include "support/error.h"

namespace cognate::workspace {
namespace {

namespace fs = std::filesystem;
using Bytes = std::shared_ptr<const std::string>;
// A file's blob: nothing where there is no such file, and empty for whatever the disk holds.
using Blob = std::optional<std::string>;
using EntriesByName = std::map<std::string, Entry, std::less<>>;

// Git resolves the links in a root's path, and the workspace keeps them.
class Roots {
 public:
  Roots(const std::vector<fs::path>& paths, const Settings& settings) {
    for (const fs::path& path : paths)
      roots_.push_back({normal_path(path), fs::canonical(path), Scope(path, settings)});
  }

  std::string real_path(const fs::path& path) const {
    const auto root = std::ranges::find_if(
        roots_, [&](const Root& each) { return lies_within(path, each.path); });
    return root->real.native() + path.native().substr(root->path.native().size());
  }

  std::optional<Entry> entry_for(const fs::path& real,
                                 std::optional<syntax::Dialect> assumed = {}) const {
    for (const Root& root : roots_) {
      if (!lies_within(real, root.real)) continue;
      if (auto entry = root.scope.entry_for(root.within(real), assumed)) return entry;
    }
    return std::nullopt;
  }

  bool enters(const fs::path& real) const {
    return std::ranges::any_of(roots_, [&](const Root& root) {
      return lies_within(real, root.real) && root.scope.enters(root.within(real));
    });
  }

 private:
  struct Root {
    fs::path path;
    fs::path real;
    Scope scope;

    fs::path within(const fs::path& inner) const { return path / inner.lexically_relative(real); }
  };

  std::vector<Root> roots_;
};

// A file that is not the same before, after and on the disk.
struct Difference {
  std::string name;
  std::optional<Entry> entry;  // nothing for a deleted file that the walk would not take
  Blob before;
  Blob after;
  bool after_is_on_disk = true;

  bool is_deleted() const { return before && !after; }
  // Only its first line can tell.
  bool may_be_script() const { return !entry && !fs::path(name).has_extension(); }
};

Blob blob_in(const TrackedFiles& files, std::string_view name) {
  const auto found = files.find(name);
  return found == files.end() || found->second.is_submodule ? Blob() : found->second.id;
}

// Empty for a file that the loader will report.
std::string saved_text(const fs::path& path) {
  std::error_code unreadable;
  if (fs::file_size(path, unreadable) > syntax::kMaxSourceBytes) return {};
  try {
    return read_bytes(path);
  } catch (const Error&) {
    return {};
  }
}

class Comparer {
 public:
  Comparer(const RepositoryVersions& versions, const Roots& roots, bool thorough, Changes& changes)
      : versions_(versions),
        repository_(versions.repository),
        roots_(roots),
        thorough_(thorough),
        changes_(changes) {}

  void run(EntriesByName on_disk) {
    check_submodules();
    std::vector<Difference> differences = sort_out(std::move(on_disk));
    read_blobs(differences);
    recognise_scripts(differences);
    std::vector<Entry> deleted;
    std::vector<Entry> added;
    for (const Difference& difference : differences) {
      Entry earlier = difference.entry.value_or(Entry());
      Entry later = earlier;
      earlier.bytes = bytes_of(difference.before, difference);
      if (!difference.after_is_on_disk) later.bytes = bytes_of(difference.after, difference);
      if (!difference.after) {
        if (earlier.bytes) deleted.push_back(std::move(earlier));
        continue;
      }
      changes_.after.entries.push_back(later);
      // Git lists a file whose time has changed, without looking inside.
      if (difference.before == difference.after ||
          (earlier.bytes && !later.bytes && *earlier.bytes == saved_text(later.path)))
        continue;
      changes_.changed.insert(later.path);
      if (earlier.bytes) {
        changes_.before.push_back(std::move(earlier));
      } else {
        added.push_back(std::move(later));
      }
    }
    follow_renames(std::move(deleted), added);
  }

 private:
  const TrackedFiles& later_files() const {
    return versions_.after ? *versions_.after : versions_.staged;
  }

  void check_submodules() const {
    for (const auto& [name, link] : later_files()) {
      if (!link.is_submodule) continue;
      const auto earlier = versions_.before.find(name);
      const fs::path folder = repository_.root() / name;
      if (thorough_ && earlier != versions_.before.end() && earlier->second.id != link.id &&
          !fs::exists(folder / ".git") && roots_.enters(folder)) {
        throw Error(fmt::format(
            "the submodule {} changed, but is not checked out; check it out, or exclude it",
            display_path(folder)));
      }
    }
  }

  // Lists the files that need no more thought, and returns the rest.
  std::vector<Difference> sort_out(EntriesByName on_disk) {
    const std::vector<std::string> paths = repository_.unstaged_paths();
    const std::set<std::string_view> unstaged(paths.begin(), paths.end());
    std::set<std::string_view> names;
    for (const TrackedFiles* files : {&versions_.before, &later_files()}) {
      for (const auto& [name, file] : *files) names.insert(names.end(), name);
    }
    for (const auto& [name, entry] : on_disk) names.insert(name);

    std::vector<Difference> differences;
    for (const std::string_view name : names) {
      const auto listed = on_disk.find(name);
      const auto staged = versions_.staged.find(name);
      const bool is_clean = staged != versions_.staged.end() && !unstaged.contains(name) &&
                            (listed == on_disk.end() || !staged->second.is_unwatched);
      const bool is_sparse = listed == on_disk.end() && is_clean && staged->second.is_sparse;
      const Blob saved = listed == on_disk.end() ? Blob() : (is_clean ? staged->second.id : "");
      Difference difference{std::string(name), {}, blob_in(versions_.before, name), saved};
      if (versions_.after || is_sparse) difference.after = blob_in(later_files(), name);
      if (difference.after == "") difference.after = saved;
      difference.after_is_on_disk = difference.after == saved;
      const bool is_same = difference.before == difference.after;
      if (listed != on_disk.end()) {
        if (is_same && difference.after_is_on_disk) {
          changes_.after.entries.push_back(std::move(listed->second));
          continue;
        }
        difference.entry = std::move(listed->second);
      } else {
        if (is_sparse && (!thorough_ || (is_same && repository_.is_partial()))) continue;
        // The walk passed over a file that is on the disk, so it would do so in any version.
        if (!is_sparse && is_clean && (difference.after || !versions_.after)) continue;
        difference.entry = roots_.entry_for(repository_.root() / name);
      }
      if (difference.entry || (difference.may_be_script() && !is_same) ||
          (difference.is_deleted() && syntax::dialect_of(name)))
        differences.push_back(std::move(difference));
    }
    return differences;
  }

  void read_blobs(const std::vector<Difference>& differences) {
    const bool may_rename = std::ranges::any_of(
        differences, [](const Difference& each) { return !each.before && each.after; });
    for (const Difference& each : differences) {
      if (each.before && (each.entry || may_rename || each.may_be_script())) blobs_[*each.before];
      if (each.after && !each.after_is_on_disk) blobs_[*each.after];
    }
    const auto keys = std::views::keys(blobs_);
    const std::vector<std::string> ids(keys.begin(), keys.end());
    std::vector<std::optional<std::string>> read = repository_.read(ids);
    for (std::size_t at = 0; at < ids.size(); ++at) {
      if (read[at]) blobs_[ids[at]] = std::make_shared<const std::string>(std::move(*read[at]));
    }
  }

  void recognise_scripts(std::vector<Difference>& differences) {
    std::vector<Difference> sources;
    for (Difference& each : differences) {
      if (each.may_be_script()) {
        const Bytes bytes =
            bytes_of(each.after_is_on_disk || !each.after ? each.before : each.after, each);
        const auto dialect = bytes ? syntax::dialect_of_script(*bytes) : std::nullopt;
        if (!dialect) continue;
        each.entry = roots_.entry_for(repository_.root() / each.name, dialect);
      }
      if (each.entry || each.is_deleted()) sources.push_back(std::move(each));
    }
    differences = std::move(sources);
  }

  Bytes bytes_of(const Blob& blob, const Difference& file) {
    if (!blob) return nullptr;
    if (blobs_[*blob] || !file.entry) return blobs_[*blob];
    throw Error(fmt::format("this clone lacks a version of {}{}; `git cat-file -e {}` {}",
                            display_path(file.entry->path),
                            repository_.is_partial() ? ", and it could not be fetched" : "", *blob,
                            repository_.is_partial() ? "fetches it" : "may say why"));
  }

  void follow_renames(std::vector<Entry> deleted, const std::vector<Entry>& added) {
    if (deleted.empty()) return;
    std::vector<std::string_view> old_texts(deleted.size());
    std::ranges::transform(deleted, old_texts.begin(),
                           [](const Entry& entry) { return std::string_view(*entry.bytes); });
    std::vector<std::string> new_texts(added.size());
    std::ranges::transform(added, new_texts.begin(), [](const Entry& entry) {
      return entry.bytes ? *entry.bytes : saved_text(entry.path);
    });
    const auto sources = find_renames(old_texts, {new_texts.begin(), new_texts.end()});
    for (std::size_t at = 0; at < added.size(); ++at) {
      if (!sources[at]) continue;
      Entry& source = deleted[*sources[at]];
      source = {added[at].path, added[at].dialect, added[at].skip, source.bytes};
    }
    std::ranges::copy_if(deleted, std::back_inserter(changes_.before),
                         [](const Entry& entry) { return !entry.path.empty(); });
  }

  const RepositoryVersions& versions_;
  const Repository& repository_;
  const Roots& roots_;
  const bool thorough_;
  Changes& changes_;
  std::map<std::string, Bytes> blobs_;
};

}  // namespace

Changes find_changes(const ChangeQuery& query, const Settings& settings) {
  std::vector<fs::path> paths = query.roots;
  std::ranges::copy(query.ports, std::back_inserter(paths));
  Changes changes{.after = walk(paths, settings)};
  std::vector<fs::path> others = query.ports;
  std::ranges::copy(changes.after.repositories, std::back_inserter(others));
  const std::vector<RepositoryVersions> all = versions_in(
      query.roots, others, query.range, query.thorough ? Network::Allowed : Network::Off);
  const Roots roots(paths, settings);

  std::vector<EntriesByName> on_disk(all.size());
  for (Entry& entry : std::exchange(changes.after.entries, {})) {
    const std::string real = roots.real_path(entry.path);
    const auto owner = std::find_if(all.rbegin(), all.rend(), [&](const auto& each) {
      return real.starts_with(each.repository.root().native() + "/");
    });
    if (owner == all.rend()) {
      changes.after.entries.push_back(std::move(entry));
    } else {
      on_disk[all.rend() - owner - 1].emplace(
          real.substr(owner->repository.root().native().size() + 1), std::move(entry));
    }
  }
  for (std::size_t at = 0; at < all.size(); ++at) {
    changes.git_folders.push_back(all[at].repository.git_folder());
    if (all[at].is_unborn) {
      for (auto& [name, entry] : on_disk[at]) changes.after.entries.push_back(std::move(entry));
      continue;
    }
    changes.repositories.push_back(all[at].repository.root());
    Comparer(all[at], roots, query.thorough, changes).run(std::move(on_disk[at]));
  }
  std::ranges::sort(changes.before, {}, &Entry::path);
  changes.after.tidy();
  return changes;
}

}  // namespace cognate::workspace
