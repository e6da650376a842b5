#include "engine/committed_files.h"

#include <algorithm>

#include "analysis/workspace/disk.h"
#include "analysis/workspace/loader.h"

namespace cognate::engine {

using workspace::FilePtr;

void CommittedFiles::add(const workspace::Changes& changes) {
  std::ranges::copy(changes.repositories, std::back_inserter(repositories_));
  changed_.insert(changes.changed.begin(), changes.changed.end());
  for (const workspace::Entry& entry : changes.before) committed_.emplace(entry.path, entry);
}

std::optional<FilePtr> CommittedFiles::version_of(const std::filesystem::path& path,
                                                  const FilePtr& saved,
                                                  const Context& context) const {
  const auto holds = [&](const auto& top) { return workspace::lies_within(path, top); };
  if (std::ranges::none_of(repositories_, holds)) return std::nullopt;
  const auto committed = committed_.find(path);
  if (committed == committed_.end()) return changed_.contains(path) ? nullptr : saved;
  const std::scoped_lock lock(mutex_);
  const auto [entry, is_new] = parsed_.try_emplace(path);
  if (is_new) {
    const workspace::Loaded loaded = workspace::load_entry(committed->second, context);
    if (const auto* file = std::get_if<FilePtr>(&loaded)) entry->second = *file;
  }
  return entry->second;
}

}  // namespace cognate::engine
