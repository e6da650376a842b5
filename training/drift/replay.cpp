#include "training/drift/replay.h"

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "analysis/drift/behaviour.h"
#include "analysis/drift/delta.h"
#include "analysis/syntax/neutral_nodes.h"
#include "analysis/syntax/words.h"
#include "training/drift/history.h"

namespace cognate::training {
namespace {

using workspace::FunctionRef;

constexpr std::int64_t kYear = 365LL * 24 * 3600;

using Target = std::pair<std::string, syntax::Language>;

Target target_of(const FunctionRef& function) {
  return {syntax::plain_name(function.owner()) + "." + syntax::plain_name(function.name()),
          function.tree().language};
}

Multiset tokens_of(const FunctionRef& function) {
  const syntax::Tree& tree = function.tree();
  Multiset tokens;
  for (const syntax::NeutralNode& node :
       syntax::neutral_nodes_of(tree, function.function().node, SIZE_MAX)) {
    const std::string_view value = tree.value(node.id);
    tokens.push_back(
        syntax::has_name(tree[node.id].kind)
            ? syntax::name_hash(value)
            : hash_combine(static_cast<std::uint64_t>(tree[node.id].kind), hash_text(value)));
  }
  return tokens;
}

struct CommitChanges {
  workspace::Commit commit;
  std::map<Target, Multiset> changes;
  std::set<Target> followers;
};

// Newest first.
std::vector<CommitChanges> read_commits(const History& history, std::size_t most,
                                        const Context& context) {
  std::vector<CommitChanges> found;
  for (const workspace::Commit& commit : history.repository().history()) {
    if (found.size() == most) break;
    context.advance("reading history", found.size(), most);
    const std::vector<drift::Versions> changed = history.changes_in(commit);
    if (changed.empty()) continue;
    CommitChanges& entry = found.emplace_back(commit);
    const drift::Behaviour behaviour(changed);
    const drift::Lineage lineage(changed);
    for (const drift::Lineage::Step& step : lineage.steps()) {
      if (behaviour.change_in(step.before, step.after) == drift::Change::OfLogic)
        entry.changes[target_of(step.before)] =
            drift::delta_between(tokens_of(step.before), tokens_of(step.after));
    }
  }
  return found;
}

std::vector<drift::Drift> drift_in(History& history, const workspace::Commit& commit) {
  const std::vector<drift::Versions> changed = history.changes_in(commit);
  if (drift::edited_units(changed).empty()) return {};
  history.go_before(commit, changed);
  return history.drift_of(changed);
}

void find_followers(std::vector<CommitChanges>& commits) {
  std::multimap<std::string, std::pair<const CommitChanges*, Target>> by_name;
  for (const CommitChanges& entry : commits) {
    for (const auto& change : entry.changes)
      by_name.emplace(change.first.first, std::pair(&entry, change.first));
  }
  for (CommitChanges& entry : commits) {
    for (const auto& [target, delta] : entry.changes) {
      for (auto [other, end] = by_name.equal_range(target.first); other != end; ++other) {
        const auto& [later, follower] = other->second;
        const std::int64_t delay = later->commit.time - entry.commit.time;
        if (delay > 0 && delay < kYear && !entry.changes.contains(follower) && !delta.empty() &&
            dice(delta, later->changes.at(follower)) >= 0.5) {
          entry.followers.insert(follower);
        }
      }
    }
  }
}

}  // namespace

ReplayResult replay_history(const ReplayOptions& options, const Context& context) {
  History history({options.folder}, context);
  std::vector<CommitChanges> commits = read_commits(history, options.commits, context);
  find_followers(commits);
  std::mt19937_64 random(1);
  std::vector<CommitChanges> ordinary;
  std::ranges::sample(commits, std::back_inserter(ordinary),
                      static_cast<std::ptrdiff_t>(options.sample), random);
  ReplayResult result{.commits = commits.size()};
  std::erase_if(commits, [](const CommitChanges& entry) { return entry.followers.empty(); });
  result.followed = commits.size();
  std::vector<CommitChanges> followed;
  std::ranges::sample(commits, std::back_inserter(followed),
                      static_cast<std::ptrdiff_t>(options.sample), random);

  for (const CommitChanges& entry : ordinary)
    result.warnings.push_back(drift_in(history, entry.commit).size());
  std::ranges::sort(result.warnings);
  result.followed_sample = followed.size();
  result.flagged = std::ranges::count_if(followed, [&](const CommitChanges& entry) {
    return std::ranges::any_of(drift_in(history, entry.commit), [&](const drift::Drift& drift) {
      return std::ranges::any_of(drift.stale, [&](const drift::Stale& stale) {
        return entry.followers.contains(target_of(stale.function));
      });
    });
  });
  return result;
}

}  // namespace cognate::training
