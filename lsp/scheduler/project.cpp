#include "lsp/scheduler/project.h"

#include <algorithm>
#include <atomic>
#include <chrono>

#include "analysis/workspace/cache.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/file_types.h"
#include "support/platform/own_process.h"
#include "support/text.h"

namespace cognate::lsp {
namespace {

using namespace std::chrono_literals;
using platform::Watcher;
using Clock = std::chrono::steady_clock;

// A branch switch touches many files, and one pass should see them all.
constexpr auto kSettleTime = 150ms;
// Saving all the time, as some editors do, must not keep the processor busy.
constexpr int kRestPerWork = 2;
constexpr Clock::duration kLongestRest = 30s;
// Also how long a pass may take without being shown at all.
constexpr auto kProgressInterval = 200ms;
constexpr auto kRootCheckInterval = 1s;

bool matters(std::string_view name, const engine::Index& index) {
  const auto is_source = [&](const engine::Root& root) {
    return workspace::dialect_by_name(name, root.settings).has_value();
  };
  // A script has no extension, and nor has git's index, which changes more often than anything.
  if (std::ranges::any_of(index.roots, is_source) || (!contains(name, ".") && name != "index"))
    return true;
  // git locks HEAD, or its reftable's list, for each commit, reset and checkout. A baseline may
  // have any name.
  return syntax::dialect_of(name) || name == workspace::kSettingsFile || name == ".gitignore" ||
         name == ".gitattributes" || name.starts_with("HEAD") || name == "tables.list" ||
         name.ends_with(".json");
}

}  // namespace

// One pass over the disk, made on a worker.
struct Project::Attempt {
  engine::IndexPtr index;
  std::string error;
  std::optional<workspace::SettingsError> bad_setting;
  std::vector<std::string> warnings;
  Clock::time_point started = Clock::now();
  bool new_folders = false;
  bool unwatched = false;

  void run(const engine::Paths& roots, Watcher& watcher, const engine::Index& previous,
           const Context& context) {
    const auto watch = [&](const std::filesystem::path& folder) {
      const Watcher::Outcome outcome = watcher.watch(folder);
      new_folders |= outcome == Watcher::Outcome::Added;
      unwatched |= outcome == Watcher::Outcome::LimitReached;
    };
    try {
      // First, so that mending bad settings is noticed.
      for (const auto& root : roots) {
        watch(workspace::nearest_holding(root, workspace::kSettingsFile).value_or(root));
      }
      engine::Survey found = engine::survey(roots);
      for (const auto& folder : found.folders) watch(folder);
      warnings = std::move(found.warnings);
      error = found.git_problem;
      index = engine::build_index(std::move(found), previous, context);
    } catch (const workspace::SettingsError& mistake) {
      error = mistake.what();
      bad_setting = mistake;
    } catch (const std::exception& failure) {
      error = failure.what();
    }
    if (unwatched) {
      warnings.emplace_back(
          "Some folders cannot be watched, so changes there are seen only when you save a file. "
          "Raise fs.inotify.max_user_watches and fs.inotify.max_user_instances.");
    }
  }
};

Project::Project(Loop& loop, engine::Paths roots, Context context)
    : loop_(loop), roots_(std::move(roots)), context_(std::move(context)) {
  const auto on_events = [this](std::string_view events) {
    if (Watcher::concern(events, [&](std::string_view name) {
          return index_ == nullptr || matters(name, *index_);
        }))
      refresh();
  };
  if (const int events = watcher_->events(); events >= 0)
    listening_ = loop.read(events, on_events, [] {});
  start();
  check_roots();
}

Task Project::observe(Observer observer) {
  Task task;
  observers_.emplace_back(task.token(), std::move(observer));
  return task;
}

void Project::refresh() {
  outdated_ = true;
  if (std::exchange(busy_, true)) return;
  const auto rest = std::chrono::ceil<std::chrono::milliseconds>(resting_until_ - Clock::now());
  indexing_ = loop_.after(std::max(kSettleTime, rest), [this] { start(); });
}

void Project::check_roots() {
  checking_ = loop_.after(kRootCheckInterval, [this] { check_roots(); });
  const auto replaced = [](const auto& root) {
    return platform::status_of(root.first).id != root.second;
  };
  if (std::ranges::any_of(root_ids_, replaced)) refresh();
}

void Project::start() {
  outdated_ = false;
  if (std::error_code deleted; std::filesystem::current_path(deleted).empty())
    platform::leave_working_directory();
  for (const auto& root : roots_) root_ids_.try_emplace(root);
  for (auto& [root, id] : root_ids_) id = platform::status_of(root).id;
  const engine::IndexPtr previous = index_ != nullptr ? index_ : std::make_shared<engine::Index>();
  // The worker may outlive this object, so it has copies, and only its callbacks use `this`.
  indexing_ =
      loop_.work(Lane::Indexing, [this, &loop = loop_, roots = roots_, watcher = watcher_, previous,
                                  shared = context_](const std::stop_token& stop) {
        std::atomic<Clock::time_point> next_report = Clock::now() + kProgressInterval;
        Context context = shared;
        context.stop = stop;
        context.on_progress = [&](std::string_view stage, std::size_t done, std::size_t total) {
          if (Clock::now() < next_report.load()) return;
          next_report = Clock::now() + kProgressInterval;
          loop.post(stop, [this, progress = Progress{std::string(stage), done, total}] {
            tell([&](const Observer& observer) { observer.on_progress(progress); });
          });
        };
        Attempt attempt;
        attempt.run(roots, *watcher, *previous, context);
        if (context.cache != nullptr) context.cache->flush();
        return Callback([this, attempt] { finish(attempt); });
      });
}

void Project::finish(const Attempt& attempt) {
  const bool is_first = index_ == nullptr;
  if (attempt.index != nullptr) index_ = attempt.index;
  if (index_ == nullptr) index_ = std::make_shared<engine::Index>();
  for (const engine::Root& root : index_->roots) {
    for (const auto& port : root.settings.ports)
      root_ids_.try_emplace(port, platform::status_of(port).id);
  }
  error_ = attempt.error;
  bad_setting_ = attempt.bad_setting;
  warnings_ = attempt.warnings;
  busy_ = false;
  const Clock::duration worked = is_first ? 0s : Clock::now() - attempt.started;
  resting_until_ = Clock::now() + std::min(kRestPerWork * worked, kLongestRest);
  // A file made between listing a folder and watching it would otherwise be missed.
  if (outdated_ || attempt.new_folders) refresh();
  tell([](const Observer& observer) { observer.on_indexed(); });
  if (is_first && index_->twins != nullptr) prepare_for_edits();
}

// An index that came from the cache shows its twins first, and gets ready to find new ones after.
void Project::prepare_for_edits() {
  preparing_ = loop_.work(Lane::Indexing, [twins = index_->twins, context = context_](
                                              const std::stop_token& stop) mutable {
    context.stop = stop;
    try {
      twins->prepare_for_edits(context);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the edit will report it
    }
    return Callback([] {});
  });
}

void Project::tell(const std::function<void(const Observer&)>& news) {
  std::erase_if(observers_, [](const auto& entry) { return entry.first.stop_requested(); });
  for (const auto& [gone, observer] : observers_) news(observer);
}

std::shared_ptr<Project> Projects::open(const engine::Paths& roots) {
  std::erase_if(open_, [](const auto& entry) { return entry.second.expired(); });
  std::shared_ptr<Project> project = open_[roots].lock();
  if (project == nullptr)
    open_[roots] = project = std::make_shared<Project>(loop_, roots, context_);
  project->check_roots();
  latest_ = project;
  return project;
}

}  // namespace cognate::lsp
