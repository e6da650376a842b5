#include "engine/index.h"

#include <fmt/format.h>

#include <utility>

#include "analysis/clones/baseline_file.h"
#include "analysis/syntax/parser.h"
#include "analysis/workspace/loader.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/platform/files.h"

namespace cognate::engine {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxWorkspaceBytes = std::size_t{512} << 20U;

// Outside any project a command stands in the working directory, but a server's means nothing.
workspace::Settings settings_of(const fs::path& root) {
  if (project_root(root)) return workspace::find_settings(root);
  const fs::path folder = fs::is_directory(root) ? root : root.parent_path();
  return workspace::parse_settings("", folder / workspace::kSettingsFile);
}

// Changes whenever loading the entry could give another result.
std::uint64_t stamp_of(const workspace::Entry& entry, const platform::FileStatus& status) {
  return hash_text(fmt::format("{} {} {} {} {}", status.id.second, status.size, status.changed,
                               entry.skip.generated, entry.skip.minified));
}

// Also notes what has changed since HEAD, or why git cannot say.
workspace::Listing list_files(const fs::path& root, const workspace::Settings& settings,
                              Survey& survey) {
  try {
    workspace::Changes& changes = survey.changes.emplace_back(
        workspace::find_changes({.ports = {root}, .thorough = false}, settings));
    for (const fs::path& folder : changes.git_folders) {
      survey.folders.push_back(folder);
      if (fs::exists(folder / "reftable")) survey.folders.push_back(folder / "reftable");
    }
    return std::move(changes.after);
  } catch (const Error& error) {
    survey.git_problem =
        fmt::format("{}. Until that is mended, drift is measured only from when a file was opened.",
                    error.what());
    return workspace::walk({root}, settings);
  }
}

void load_changed_files(Index& index, Survey& survey, const Index& previous,
                        const Context& context) {
  workspace::Listing changed;
  std::size_t bytes = 0;
  for (auto& [path, entry] : survey.entries) {
    const platform::FileStatus status = platform::status_of(path);
    if (status.size <= syntax::kMaxSourceBytes) bytes += status.size;
    Index::OnDisk& now = index.on_disk[path];
    now.stamp = stamp_of(entry, status);
    const auto known = previous.on_disk.find(path);
    if (known != previous.on_disk.end() && known->second.stamp == now.stamp) {
      now.file = known->second.file;
    } else {
      changed.entries.push_back(std::move(entry));
    }
  }
  if (bytes > kMaxWorkspaceBytes) {
    throw Error(
        fmt::format("this workspace has over {} MiB of source; open a smaller folder, or "
                    "set `exclude` in .cognate.toml",
                    kMaxWorkspaceBytes >> 20U));
  }
  for (const workspace::FilePtr& file : workspace::load(std::move(changed), context).files) {
    // Saving the same text again must not cost a new search.
    const auto known = previous.on_disk.find(file->path);
    const workspace::FilePtr old = known != previous.on_disk.end() ? known->second.file : nullptr;
    const bool same = old != nullptr && old->tree.source.text() == file->tree.source.text();
    index.on_disk[file->path].file = same ? old : file;
  }
  for (const auto& [path, now] : index.on_disk) {
    if (now.file != nullptr) index.files.push_back(now.file);
  }
}

}  // namespace

Survey survey(const Paths& roots) {
  Survey found;
  const auto add = [&](const fs::path& root, const workspace::Settings& settings) {
    // A teammate may not have cloned every port, and the rest is still of use.
    if (!fs::exists(root)) {
      found.warnings.push_back(fmt::format("{} does not exist, so it is left out.", root.string()));
      return;
    }
    const fs::path path = fs::canonical(root);
    found.roots.push_back({path, settings, workspace::Scope(path, settings),
                           clones::read_baseline(settings.baseline),
                           drift::Intended(settings.baseline), drift::Debts(settings.baseline)});
    const workspace::Listing listing = list_files(path, settings, found);
    for (const workspace::Entry& entry : listing.entries) found.entries.emplace(entry.path, entry);
    found.folders.insert(found.folders.end(), listing.folders.begin(), listing.folders.end());
    found.folders.push_back(settings.baseline.parent_path());
  };
  for (const fs::path& root : roots) {
    const workspace::Settings settings = settings_of(root);
    add(root, settings);
    for (const fs::path& port : settings.ports) add(port, settings);
  }
  return found;
}

const Root* Index::root_of(const fs::path& path, std::string_view text,
                           syntax::Dialect dialect) const {
  for (const Root& root : roots) {
    const auto entry = root.scope.entry_for(path, dialect);
    if (entry && !workspace::text_skip_reason(text, entry->skip)) return &root;
  }
  return nullptr;
}

IndexPtr build_index(Survey survey, const Index& previous, const Context& context) {
  auto index = std::make_shared<Index>();
  index->roots = std::move(survey.roots);
  if (index->roots.empty()) return index;
  for (const workspace::Changes& changes : survey.changes) index->committed.add(changes);
  load_changed_files(*index, survey, previous, context);

  for (Root& root : index->roots) root.pairings = clones::Pairings(root.settings, index->files);

  const bool same_files = previous.twins != nullptr && index->files == previous.files;
  const workspace::CopySettings& copies = index->roots.front().settings.copies;
  index->twins =
      same_files ? previous.twins
                 : std::make_shared<clones::TwinIndex>(index->files, context, previous.twins.get());
  index->copies = same_files && copies == previous.roots.front().settings.copies
                      ? previous.copies
                      : std::make_shared<clones::CopyIndex>(index->files, copies, context,
                                                            previous.copies.get());
  return index;
}

}  // namespace cognate::engine
