// The drift of the whole workspace, on both its sides. That of an open file comes from its review;
// the other changed files are reviewed here, in the background.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <vector>

#include "engine/review.h"
#include "lsp/transport/loop.h"

namespace cognate::lsp {

class WorkspaceDrift {
 public:
  using ByFile = std::map<std::filesystem::path, std::vector<engine::Finding>>;

  WorkspaceDrift(Loop& loop, Context context, std::function<engine::Snapshot()> snapshot,
                 Callback on_change);

  void take(const engine::Review& of_open_file);
  // For a new index, new settings or a closed file.
  void restart();
  void note_edit(const std::filesystem::path& path);

  // Drift and Stale findings, by the file that shows them.
  const ByFile& findings() const { return shown_; }
  // Why the files that are not open were not checked.
  const std::string& error() const { return error_; }
  // With what changes elsewhere have left behind in its file.
  engine::Review completed(engine::Review review) const;

 private:
  void start();
  void finish(const engine::Review& unopened, std::chrono::milliseconds took);
  void add(const engine::Review& review,
           const std::function<bool(const std::filesystem::path&)>& is_wanted);
  void show();

  Loop& loop_;
  const Context context_;
  const std::function<engine::Snapshot()> snapshot_;
  const Callback on_change_;
  ByFile by_changed_file_;
  ByFile shown_;
  std::string error_;
  std::set<std::filesystem::path> depends_on_;
  std::chrono::milliseconds rest_{};
  bool running_ = false;
  bool outdated_ = false;
  Task task_;
};

}  // namespace cognate::lsp
