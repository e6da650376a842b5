// Keeps the index of some roots up to date in the background. Editors with the same roots share
// one. It watches the disk itself, since Neovim on Linux watches nothing.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "analysis/workspace/settings_error.h"
#include "engine/index.h"
#include "lsp/transport/loop.h"
#include "support/platform/files.h"
#include "support/platform/watcher.h"

namespace cognate::lsp {

struct Progress {
  std::string stage;
  std::size_t done = 0;
  std::size_t total = 0;
};

class Project {
 public:
  struct Observer {
    std::function<void(const Progress&)> on_progress;
    Callback on_indexed;
  };

  Project(Loop& loop, engine::Paths roots, Context context);

  const engine::Paths& roots() const { return roots_; }
  // Null until the first attempt ends. If a later one fails, the last good index stays.
  const engine::IndexPtr& index() const { return index_; }
  // From the last attempt.
  const std::string& error() const { return error_; }
  const std::optional<workspace::SettingsError>& bad_setting() const { return bad_setting_; }
  const std::vector<std::string>& warnings() const { return warnings_; }

  Task observe(Observer observer);
  // Looks at the disk again, soon.
  void refresh();
  // Does so if a root or a port has gone, come back or been replaced.
  void check_roots();

 private:
  struct Attempt;

  void start();
  void finish(const Attempt& attempt);
  void prepare_for_edits();
  void tell(const std::function<void(const Observer&)>& news);

  Loop& loop_;
  const engine::Paths roots_;
  const Context context_;
  engine::IndexPtr index_;
  std::string error_;
  std::optional<workspace::SettingsError> bad_setting_;
  std::vector<std::string> warnings_;
  std::vector<std::pair<std::stop_token, Observer>> observers_;
  std::shared_ptr<platform::Watcher> watcher_ = std::make_shared<platform::Watcher>();
  // As the last attempt started. No watch reports that a folder has taken another's place.
  std::map<std::filesystem::path, platform::FileId> root_ids_;
  std::chrono::steady_clock::time_point resting_until_;
  bool busy_ = true;
  bool outdated_ = false;
  Task listening_;
  Task checking_;
  Task indexing_;
  Task preparing_;
};

// What all the editors of one process share.
class Projects {
 public:
  Projects(Loop& loop, Context context) : loop_(loop), context_(std::move(context)) {}

  Loop& loop() const { return loop_; }
  const Context& context() const { return context_; }
  std::shared_ptr<Project> open(const engine::Paths& roots);

 private:
  Loop& loop_;
  const Context context_;
  std::map<engine::Paths, std::weak_ptr<Project>> open_;
  // Held so that restarting an editor finds its index ready.
  std::shared_ptr<Project> latest_;
};

}  // namespace cognate::lsp
