#include "analysis/drift/since.h"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <map>
#include <optional>

#include "analysis/workspace/disk.h"
#include "analysis/workspace/git.h"
#include "analysis/workspace/past.h"
#include "models/files/error.h"

namespace cognate::drift {
namespace {

namespace fs = std::filesystem;
using Changes = std::map<fs::path, Versions>;

void add_changes(const fs::path& root, const std::string& revision,
                 const workspace::Settings& settings, const Context& context, Changes& changes) {
  const workspace::Past past = workspace::load_past({}, {root}, revision, settings, context);
  for (const workspace::FilePtr& file : past.files) changes[file->path].before = file;
  workspace::Listing listing;
  for (const fs::path& path : past.changed) {
    if (auto entry = workspace::walk_to(root, path, settings))
      listing.entries.push_back(std::move(*entry));
  }
  for (const workspace::FilePtr& file : workspace::load(std::move(listing), context).files)
    changes[file->path].after = file;
}

// The revision means nothing in another repository, so a port there is compared with its own HEAD.
void add_port_changes(const fs::path& port, const std::string& revision,
                      const workspace::Settings& settings, const Context& context,
                      Changes& changes) {
  const auto repository = workspace::Repository::around(port);
  if (!repository || !repository->has_commits()) return;
  const bool is_same = repository->root() == workspace::Repository::around(settings.root)->root();
  add_changes(port, is_same ? revision : "HEAD", settings, context, changes);
}

workspace::Files files_before(const Changes& changes, const workspace::Settings& settings,
                              const Context& context) {
  std::vector<fs::path> roots = settings.ports;
  roots.insert(roots.begin(), settings.root);
  workspace::Listing listing = workspace::walk(roots, settings);
  std::erase_if(listing.entries,
                [&](const workspace::Entry& entry) { return changes.contains(entry.path); });
  workspace::Files files = workspace::load(std::move(listing), context).files;
  for (const auto& [path, versions] : changes) {
    if (versions.before) files.push_back(versions.before);
  }
  std::ranges::sort(files, {}, &workspace::File::path);
  return files;
}

}  // namespace

std::vector<Drift> drift_since(const std::string& revision, const std::vector<fs::path>& paths,
                               const workspace::Settings& settings, const Context& context) {
  const Intended intended(settings.baseline);
  for (const auto* roots : {&paths, &settings.ports}) {
    for (const fs::path& root : *roots) {
      if (!fs::exists(root))
        throw Error(workspace::display_path(root) + ": no such file or folder");
    }
  }
  Changes changes;
  add_changes(settings.root, revision, settings, context, changes);
  for (const fs::path& port : settings.ports)
    add_port_changes(port, revision, settings, context, changes);
  std::vector<Versions> changed;
  changed.reserve(changes.size());
  for (const auto& [path, versions] : changes) changed.push_back(versions);
  if (!changes_behaviour(changed)) return {};

  const workspace::Files files = files_before(changes, settings, context);
  std::optional<clones::TwinIndex> twins;
  std::optional<clones::CopyIndex> copies;
  tbb::parallel_invoke([&] { twins.emplace(files, context).prepare_for_edits(context); },
                       [&] { copies.emplace(files, settings.copies, context); });
  std::vector<Drift> found =
      find_drift(changed, {.twins = &*twins, .copies = &*copies, .intended = &intended}, context);
  std::erase_if(found, [&](const Drift& drift) {
    return !paths.empty() && std::ranges::none_of(paths, [&](const fs::path& path) {
      return workspace::lies_within(drift.after.file->path, workspace::normal_path(path));
    });
  });
  return found;
}

}  // namespace cognate::drift
