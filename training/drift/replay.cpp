#include "training/drift/replay.h"

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "analysis/drift/behaviour.h"
#include "analysis/drift/differences/multiset.h"
#include "analysis/drift/drift.h"
#include "analysis/syntax/neutral_nodes.h"
#include "analysis/syntax/words.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/git/git.h"
#include "analysis/workspace/loader.h"
#include "support/error.h"
#include "support/hash.h"

namespace cognate::training {
namespace {

namespace fs = std::filesystem;
using workspace::FunctionRef;

constexpr std::int64_t kYear = 365LL * 24 * 3600;
// Larger commits are imports and reformattings.
constexpr std::size_t kMostFiles = 20;

using Target = std::pair<std::string, syntax::Language>;

Target target_of(const FunctionRef& function) {
  return {syntax::plain_name(function.owner()) + "." + syntax::plain_name(function.name()),
          function.tree().language};
}

drift::Multiset tokens_of(const FunctionRef& function) {
  const syntax::Tree& tree = function.tree();
  drift::Multiset tokens;
  for (const syntax::NeutralNode& node :
       syntax::neutral_nodes_of(tree, function.function().node, SIZE_MAX)) {
    const std::string_view value = tree.value(node.id);
    tokens.push_back(
        syntax::has_name(tree[node.id].kind)
            ? syntax::symbol_hash(syntax::words_in(value))
            : hash_combine(static_cast<std::uint64_t>(tree[node.id].kind), hash_text(value)));
  }
  std::ranges::sort(tokens);
  return tokens;
}

// What was gained, and what was lost with its bits turned over.
drift::Multiset delta_of(const drift::Lineage::Step& step) {
  const drift::Multiset before = tokens_of(step.before);
  const drift::Multiset after = tokens_of(step.after);
  drift::Multiset delta;
  std::ranges::set_difference(before, after, std::back_inserter(delta));
  for (std::uint64_t& token : delta) token = ~token;
  std::ranges::set_difference(after, before, std::back_inserter(delta));
  std::ranges::sort(delta);
  return delta;
}

struct Episode {
  workspace::Commit commit;
  std::map<Target, drift::Multiset> changes;
  std::set<Target> followers;
};

class Replay {
 public:
  Replay(const fs::path& folder, const Context& context)
      : folder_(fs::canonical(folder)),
        context_(context),
        repository_(workspace::Repository::around(folder_)) {
    if (!repository_) throw Error(workspace::display_path(folder) + " is not in a git repository");
  }

  // Newest first.
  std::vector<Episode> episodes(std::size_t most) {
    std::vector<Episode> found;
    for (const workspace::Commit& commit : repository_->history()) {
      if (found.size() == most) break;
      context_.advance("reading history", found.size(), most);
      const std::vector<drift::Versions> changed = changes_in(commit);
      if (changed.empty()) continue;
      Episode& episode = found.emplace_back(commit);
      const drift::Behaviour behaviour(changed);
      const drift::Lineage lineage(changed);
      for (const drift::Lineage::Step& step : lineage.steps()) {
        if (behaviour.change_in(step.before, step.after) == drift::Change::OfLogic)
          episode.changes[target_of(step.before)] = delta_of(step);
      }
    }
    return found;
  }

  std::vector<drift::Drift> drift_in(const workspace::Commit& commit) {
    const std::vector<drift::Versions> changed = changes_in(commit);
    if (drift::edited_units(changed).empty()) return {};
    const workspace::Files files = files_at(commit.parent, changed);
    twins_ = clones::TwinIndex(files, context_, twins_ ? &*twins_ : nullptr);
    copies_ = clones::CopyIndex(files, settings_.copies, context_, copies_ ? &*copies_ : nullptr);
    return drift::find_drift(changed, {.twins = &*twins_, .copies = &*copies_}, context_);
  }

 private:
  bool is_wanted(const fs::path& path) const {
    return workspace::lies_within(path, folder_) && syntax::dialect_of(path).has_value();
  }

  workspace::FilePtr parse(const fs::path& path, std::optional<std::string> bytes) const {
    if (!bytes) return nullptr;
    const workspace::Loaded loaded =
        workspace::load_bytes({path, *syntax::dialect_of(path)}, std::move(*bytes), context_);
    const auto* file = std::get_if<workspace::FilePtr>(&loaded);
    return file != nullptr ? *file : nullptr;
  }

  workspace::FilePtr load(const std::string& revision, const fs::path& path) const {
    return parse(path, repository_->read(revision, path));
  }

  // The earlier version of a changed file is the very one in `changed`.
  workspace::Files files_at(const std::string& revision,
                            const std::vector<drift::Versions>& changed) {
    std::vector<fs::path> paths;
    std::vector<fs::path> unread;
    std::vector<std::string> ids;
    for (const auto& [name, file] : repository_->files_at(revision)) {
      const fs::path path = repository_->root() / name;
      if (file.is_submodule || !is_wanted(path)) continue;
      paths.push_back(path);
      if (std::exchange(latest_[path].first, file.id) == file.id) continue;
      unread.push_back(path);
      ids.push_back(file.id);
    }
    std::vector<std::optional<std::string>> blobs = repository_->read(ids);
    for (std::size_t at = 0; at < unread.size(); ++at)
      latest_[unread[at]].second = parse(unread[at], std::move(blobs[at]));
    for (const drift::Versions& file : changed) {
      if (file.before) latest_[file.before->path].second = file.before;
    }
    std::ranges::sort(paths);
    workspace::Files files;
    for (const fs::path& path : paths) {
      if (latest_[path].second) files.push_back(latest_[path].second);
    }
    return files;
  }

  std::vector<drift::Versions> changes_in(const workspace::Commit& commit) {
    std::vector<workspace::ChangedFile> files = repository_->changes_in(commit);
    std::erase_if(files, [&](const workspace::ChangedFile& file) {
      return !is_wanted(file.before) || !is_wanted(file.after);
    });
    std::vector<drift::Versions> changed;
    for (std::size_t index = 0; index < files.size() && files.size() <= kMostFiles; ++index) {
      workspace::FilePtr after = load(commit.id, files[index].after);
      changed.push_back({load(commit.parent, files[index].before), std::move(after)});
    }
    return changed;
  }

  const fs::path folder_;
  const Context& context_;
  const workspace::Settings settings_;
  const std::optional<workspace::Repository> repository_;
  std::map<fs::path, std::pair<std::string, workspace::FilePtr>> latest_;  // with its blob's id
  std::optional<clones::TwinIndex> twins_;
  std::optional<clones::CopyIndex> copies_;
};

void find_followers(std::vector<Episode>& episodes) {
  std::multimap<std::string, std::pair<const Episode*, Target>> by_name;
  for (const Episode& episode : episodes) {
    for (const auto& change : episode.changes)
      by_name.emplace(change.first.first, std::pair(&episode, change.first));
  }
  for (Episode& episode : episodes) {
    for (const auto& [target, delta] : episode.changes) {
      for (auto [entry, end] = by_name.equal_range(target.first); entry != end; ++entry) {
        const auto& [later, follower] = entry->second;
        const std::int64_t delay = later->commit.time - episode.commit.time;
        if (delay > 0 && delay < kYear && !episode.changes.contains(follower) && !delta.empty() &&
            drift::dice(delta, later->changes.at(follower)) >= 0.5) {
          episode.followers.insert(follower);
        }
      }
    }
  }
}

}  // namespace

ReplayResult replay_history(const ReplayOptions& options, const Context& context) {
  Replay replay(options.folder, context);
  std::vector<Episode> episodes = replay.episodes(options.commits);
  find_followers(episodes);
  std::mt19937_64 random(1);
  std::vector<Episode> ordinary;
  std::ranges::sample(episodes, std::back_inserter(ordinary),
                      static_cast<std::ptrdiff_t>(options.sample), random);
  ReplayResult result{.commits = episodes.size()};
  std::erase_if(episodes, [](const Episode& episode) { return episode.followers.empty(); });
  result.followed = episodes.size();
  std::vector<Episode> followed;
  std::ranges::sample(episodes, std::back_inserter(followed),
                      static_cast<std::ptrdiff_t>(options.sample), random);

  for (const Episode& episode : ordinary)
    result.warnings.push_back(replay.drift_in(episode.commit).size());
  std::ranges::sort(result.warnings);
  result.followed_sample = followed.size();
  result.flagged = std::ranges::count_if(followed, [&](const Episode& episode) {
    return std::ranges::any_of(replay.drift_in(episode.commit), [&](const drift::Drift& drift) {
      return std::ranges::any_of(drift.stale, [&](const drift::Stale& stale) {
        return episode.followers.contains(target_of(stale.function));
      });
    });
  });
  return result;
}

}  // namespace cognate::training
