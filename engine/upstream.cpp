#include "engine/upstream.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/drift/behaviour.h"
#include "analysis/drift/constant_drift.h"
#include "analysis/drift/differences/sketch.h"
#include "analysis/port/reading/dictionary.h"
#include "analysis/port/settling.h"
#include "analysis/twins/constants.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/file_types.h"
#include "analysis/workspace/git/committed.h"
#include "engine/ticks.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::engine {
namespace {

namespace fs = std::filesystem;
using drift::Versions;
using workspace::FunctionRef;
using State = UpstreamItem::State;

// The same in every version of a file.
using Key = std::tuple<fs::path, std::string, std::string, std::string>;

Key key_of(const FunctionRef& definition) {
  workspace::Place place = definition.place();
  return {place.path, place.owner, place.name, definition.is_named() ? place.signature : ""};
}

std::string_view text_of(const FunctionRef& definition) {
  return definition.tree().source.text(definition.node().span);
}

class Upstream {
 public:
  Upstream(const fs::path& folder, const Context& context)
      : context_(context), repository_(repository_of(folder)), folder_(fs::canonical(folder)) {}

  std::vector<workspace::Commit> commits_since(const std::string& revision) const {
    std::set<std::string> synced;
    for (const workspace::Commit& commit : repository_.history(revision)) synced.insert(commit.id);
    std::vector<workspace::Commit> commits = repository_.history();
    std::erase_if(commits,
                  [&](const workspace::Commit& commit) { return synced.contains(commit.id); });
    std::ranges::reverse(commits);
    return commits;
  }

  workspace::Files files_at(const std::string& revision) const {
    std::vector<fs::path> paths;
    std::vector<std::string> ids;
    for (const auto& [name, file] : repository_.files_at(revision)) {
      if (file.is_submodule || !is_source(repository_.root() / name)) continue;
      paths.push_back(repository_.root() / name);
      ids.push_back(file.id);
    }
    std::vector<std::optional<std::string>> blobs = repository_.read(ids);
    workspace::Files files;
    for (std::size_t at = 0; at < paths.size(); ++at) {
      if (auto file = workspace::file_of_blob(paths[at], std::move(blobs[at]), context_))
        files.push_back(std::move(file));
    }
    return files;
  }

  std::vector<Versions> changes_in(const workspace::Commit& commit,
                                   std::vector<workspace::Skipped>& unread) const {
    const auto read = [&](const std::string& revision, const fs::path& path) {
      const workspace::FilePtr file =
          is_source(path) ? file_at(repository_, revision, path, context_) : nullptr;
      if (!file && is_source(path) && path.has_extension() &&
          std::ranges::count(unread, path, &workspace::Skipped::path) == 0)
        unread.push_back({path, "changed upstream, but is generated or cannot be read",
                          workspace::Skipped::Cause::Partly});
      return file;
    };
    std::vector<Versions> changed;
    for (const auto& [before, after] : repository_.changes_in(commit)) {
      const Versions versions{read(commit.parent, before), read(commit.id, after)};
      if (versions.before || versions.after) changed.push_back(versions);
    }
    return changed;
  }

 private:
  static workspace::Repository repository_of(const fs::path& folder) {
    auto found =
        fs::exists(folder) ? workspace::Repository::around(fs::canonical(folder)) : std::nullopt;
    if (!found)
      throw Error(fmt::format("the upstream {} is not in a git repository",
                              workspace::display_path(folder)));
    return std::move(*found);
  }

  bool is_source(const fs::path& path) const {
    return !path.empty() && workspace::lies_within(path, folder_) &&
           (workspace::dialect_of_text(path, {}) || !path.has_extension());
  }

  const Context& context_;
  workspace::Repository repository_;
  fs::path folder_;
};

// Which definition of the port stands for each of the upstream's, as those are edited and moved.
class Counterparts {
 public:
  Counterparts(const workspace::Files& upstream, const workspace::Files& own,
               const workspace::Settings& settings, const Context& context) {
    workspace::Files all = upstream;
    all.insert(all.end(), own.begin(), own.end());
    pairings_ = clones::Pairings(settings, all);
    clones::PortComparison ports = clones::pair_ports(upstream, own, context);
    pairings_.apply(ports);
    for (const clones::TwinPair& pair : ports.pairs) follow(pair.left, pair.right);
  }

  void follow(const FunctionRef& upstream, const FunctionRef& here) {
    twins_.insert_or_assign(key_of(upstream), here);
    ++ported_files_[upstream.file->path][here.file];
  }
  bool is_not_ported(const FunctionRef& upstream) const {
    return pairings_.is_not_ported(upstream);
  }
  bool has_port(const FunctionRef& upstream) const {
    return ported_files_.contains(upstream.file->path);
  }

  std::optional<FunctionRef> find(const FunctionRef& upstream) const {
    if (const auto found = twins_.find(key_of(upstream)); found != twins_.end())
      return found->second;
    if (!has_port(upstream)) return std::nullopt;
    const auto& shared = ported_files_.at(upstream.file->path);
    std::vector<std::pair<workspace::FilePtr, int>> files(shared.begin(), shared.end());
    std::ranges::sort(files, {},
                      [](const auto& file) { return std::pair(-file.second, file.first->path); });
    for (const auto& [file, count] : files) {
      if (upstream.is_named()) {
        if (auto namesake = port::namesake_in(file, upstream.owner(), upstream.name()))
          return namesake;
        continue;
      }
      for (const FunctionRef& constant : clones::constants_in(file)) {
        if (clones::name_key(constant.name()) == clones::name_key(upstream.name())) return constant;
      }
    }
    return std::nullopt;
  }

 private:
  clones::Pairings pairings_;
  std::map<Key, FunctionRef> twins_;
  std::map<fs::path, std::map<workspace::FilePtr, int>> ported_files_;  // with how many twins
};

// Those that `steps` do not account for; a nested function is a part of the one around it.
std::vector<FunctionRef> unmatched_in(const workspace::FilePtr& file,
                                      const std::vector<drift::Lineage::Step>& steps,
                                      FunctionRef drift::Lineage::Step::* side) {
  std::vector<FunctionRef> found =
      file ? workspace::functions_in({file}) : std::vector<FunctionRef>();
  std::erase_if(found, [&](const FunctionRef& function) {
    return function.function().parent != syntax::kNone ||
           std::ranges::count(steps, function, side) > 0;
  });
  return found;
}

std::vector<UpstreamItem> items_in(const std::vector<Versions>& changed,
                                   Counterparts& counterparts) {
  std::vector<drift::Lineage::Step> steps = drift::Lineage(changed).steps();
  std::ranges::copy(drift::edited_constants(changed), std::back_inserter(steps));
  const drift::Behaviour behaviour(changed);
  std::vector<UpstreamItem> items;
  for (const auto& [before, after] : steps) {
    const bool is_edited = text_of(before) != text_of(after);
    if (!is_edited && key_of(before) == key_of(after)) continue;
    const auto here = counterparts.find(before);
    if (here) counterparts.follow(after, *here);
    if (!is_edited) continue;
    UpstreamItem item{after, before, here, State::ByHand, here ? "" : "no twin of it was found"};
    if (const auto change =
            after.is_named() ? behaviour.change_in(before, after) : drift::Change::OfLogic;
        change != drift::Change::OfLogic) {
      item.state = State::Skipped;
      item.reason = change == drift::Change::OfWording ? "only a message was reworded"
                                                       : "its logic is unchanged";
    }
    items.push_back(std::move(item));
  }
  for (const Versions& file : changed) {
    for (const FunctionRef& added : unmatched_in(file.after, steps, &drift::Lineage::Step::after)) {
      const auto here = counterparts.find(added);
      items.push_back({added, {}, here, here ? State::Done : State::New});
    }
    for (const FunctionRef& removed :
         unmatched_in(file.before, steps, &drift::Lineage::Step::before)) {
      const auto here = counterparts.find(removed);
      items.push_back({removed, {}, here, here ? State::Removed : State::Done});
    }
  }
  for (UpstreamItem& item : items) {
    const bool is_in_new_file = std::ranges::any_of(changed, [&](const Versions& file) {
      return !file.before && file.after == item.upstream.file;
    });
    const bool is_excluded = counterparts.is_not_ported(item.upstream);
    if (item.is_settled() ||
        !(is_excluded || (!item.here && !is_in_new_file && !counterparts.has_port(item.upstream))))
      continue;
    item.state = State::Skipped;
    item.reason = is_excluded ? "the settings say that it is not ported" : "its file has no port";
  }
  return items;
}

// The edits of each definition of the port, oldest first.
template <typename Report>
auto histories_in(Report& report) {
  std::map<Key, std::vector<decltype(&report.commits[0].items[0])>> histories;
  for (auto& commit : report.commits) {
    for (auto& item : commit.items) {
      if (item.before && item.here) histories[key_of(*item.here)].push_back(&item);
    }
  }
  return histories;
}

// Whether the twin has come most of the way from one version to the other.
bool has_followed(const FunctionRef& before, const FunctionRef& after, const FunctionRef& twin) {
  const auto distance = [](const FunctionRef& one, const FunctionRef& other) {
    return static_cast<std::int64_t>(drift::SketchPair(one, other).distance());
  };
  return (distance(before, twin) - distance(after, twin)) * 2 > distance(before, after);
}

constexpr std::string_view kBlocked = "an earlier change to it must be ported first";

using Trials = std::map<const UpstreamItem*, port::Ported>;

// Each is tried on the twin as the earlier ones would leave it.
void judge(const std::vector<UpstreamItem*>& history, const workspace::Files& files,
           Trials& trials) {
  FunctionRef twin = *history.front()->here;
  bool is_blocked = false;
  for (auto at = history.begin(); at != history.end(); ++at) {
    UpstreamItem& item = **at;
    if (item.is_settled()) continue;
    port::Ported& ported = trials[&item] =
        port::port_change({*item.before, item.upstream}, twin, files);
    // A later commit may have changed the same code again.
    const bool is_done = !ported && std::any_of(at, history.end(), [&](const UpstreamItem* later) {
      return has_followed(*item.before, later->upstream, twin) &&
             !port::has_change({item.upstream, *item.before}, twin);
    });
    // A sketch does not see inside a pattern, but the change can then be undone in the twin.
    const bool has_new_value = !ported && !item.upstream.is_named() &&
                               item.upstream.node().size == item.before->node().size &&
                               port::port_change({item.upstream, *item.before}, twin);
    if (is_done || has_new_value) {
      item.state = State::Done;
    } else if (ported && !is_blocked) {
      item.state = State::Ready;
      twin = *ported.result;
    } else {
      if (ported) ported.leave(std::string(kBlocked));
      item.reason = ported.reason;
      is_blocked = true;
    }
  }
}

// What only works together with the rest of its commit waits for that, and so do later changes.
void hold_back(std::vector<UpstreamCommit>& commits, const workspace::Files& files,
               Trials& trials) {
  std::set<Key> blocked;
  for (UpstreamCommit& commit : commits) {
    std::vector<port::Ported*> open;
    for (const UpstreamItem& item : commit.items) {
      if (item.is_settled() || !trials.contains(&item)) continue;
      open.push_back(&trials[&item]);
      if (*open.back() && blocked.contains(key_of(*item.here)))
        open.back()->leave(std::string(kBlocked));
    }
    port::settle(open, files);
    for (UpstreamItem& item : commit.items) {
      if (item.state != State::Ready || trials[&item]) continue;
      item.state = State::ByHand;
      item.reason = trials[&item].reason;
      blocked.insert(key_of(*item.here));
    }
  }
}

}  // namespace

bool UpstreamCommit::is_settled() const {
  return std::ranges::all_of(items, &UpstreamItem::is_settled);
}

std::optional<std::string> UpstreamReport::settled_revision() const {
  const auto open = std::ranges::find_if_not(commits, &UpstreamCommit::is_settled);
  return open == commits.begin() ? std::nullopt : std::optional(open[-1].commit.id);
}

UpstreamReport upstream_since(const std::optional<std::string>& revision, const Project& project,
                              const Context& context) {
  const workspace::UpstreamSettings& settings = project.settings.upstream;
  const std::string since = revision.value_or(settings.revision);
  if (settings.folder.empty() || since.empty())
    throw Error(
        "name the upstream in .cognate.toml: a table [upstream] with its `folder`, and the "
        "`revision` that was last synced");
  const Upstream upstream(settings.folder, context);
  const std::vector<workspace::Commit> commits = upstream.commits_since(since);
  if (commits.empty()) return {};
  workspace::Workspace own = project.load(context);
  std::erase_if(own.files, [&](const workspace::FilePtr& file) {
    return workspace::lies_within(file->path, settings.folder);
  });
  Counterparts counterparts(upstream.files_at(since), own.files, project.settings, context);
  const Ticks ticks(project.settings.root);

  UpstreamReport report{.left_out = std::move(own.skipped)};
  for (const workspace::Commit& commit : commits) {
    context.advance("reading the upstream", report.commits.size(), commits.size());
    report.commits.push_back(
        {commit, items_in(upstream.changes_in(commit, report.left_out), counterparts)});
    for (UpstreamItem& item : report.commits.back().items) {
      const auto tick = ticks.find(commit.id, item.upstream.name());
      if (!tick || item.is_settled()) continue;
      item.state = tick->empty() ? State::Done : State::Skipped;
      item.reason = *tick;
    }
  }
  report.files = upstream.files_at(commits.back().id);
  std::ranges::copy(own.files, std::back_inserter(report.files));
  Trials trials;
  for (const auto& [key, history] : histories_in(report)) judge(history, report.files, trials);
  hold_back(report.commits, report.files, trials);
  return report;
}

std::vector<Port> ports_for(const UpstreamReport& report) {
  std::vector<Port> ports;
  for (const auto& [key, history] : histories_in(report)) {
    const FunctionRef& here = *history.front()->here;
    const auto add = [&](const port::Change& change, std::string reason) {
      ports.push_back(
          {{.change = change, .target = here, .reason = std::move(reason)}, here.function().name});
    };
    std::optional<port::Change> ready;
    bool can_join = true;
    for (const UpstreamItem* item : history) {
      const port::Change own{*item->before, item->upstream};
      if (item->state == State::ByHand) {
        add(own, item->reason);
        break;
      }
      // What was skipped on purpose must not come along with its neighbours.
      can_join = can_join && (!ready || item->state == State::Ready);
      if (item->state != State::Ready) continue;
      if (!ready) {
        ready = own;
      } else if (can_join && port::port_change({ready->before, own.after}, here, report.files)) {
        ready->after = own.after;
      } else {
        add(own, "it is ready once the change before it is written; run again");
        break;
      }
    }
    if (ready) add(*ready, "");
  }
  return ports;
}

}  // namespace cognate::engine
