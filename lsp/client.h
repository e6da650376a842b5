// What the server tells and asks an editor, using only what that editor says it supports.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "lsp/features/editor.h"
#include "lsp/progress_bar.h"
#include "lsp/scheduler/project.h"

namespace cognate::lsp {

class Rpc;

class Client {
 public:
  Client(Loop& loop, Rpc& rpc, const Editor& editor) : loop_(loop), rpc_(rpc), editor_(editor) {}

  // Pushes the diagnostics, or has the editor ask again if what it holds is out of date.
  void announce(const std::string& uri, const engine::Review& review);
  DiagnosticReport answer_pull(const std::string& uri, const engine::Review& review);
  // Pushes those of the files that are not open, which no editor asks for.
  void announce_unopened();
  // For a document that was just opened or closed.
  void start_afresh(const std::string& uri);

  // Null if the editor shows none.
  std::unique_ptr<ProgressBar> progress_bar(ProgressBar::Options options);
  void show_progress(const Progress& progress);
  // Ends the progress, and shows each problem once.
  void show_outcome(const Project& project);
  void show_status(const Status& status);
  const Status& status() const { return status_; }

  void tell(const std::string& message) { show(Level::Info, message); }
  void warn(const std::string& message) { show(Level::Warning, message); }
  // `on_choice` is not called if the user picks nothing. A `late` menu is marked as such.
  void ask(const std::string& question, const std::vector<PatchChoice>& choices, bool late,
           std::function<void(std::size_t)> on_choice);
  void go_to(const Location& location);
  void apply(const std::string& label, const WorkspaceEdit& edit);
  void ask_for_settings(std::function<void(EditorSettings)> on_settings);

 private:
  enum class Level { Error = 1, Warning, Info };

  struct Reported {
    std::optional<std::int32_t> version;
    std::vector<Diagnostic> diagnostics;
    std::vector<CodeLens> lenses;
    std::string error;
  };

  void show(Level level, const std::string& message);
  void publish(const std::string& uri, const Reported& reported);
  void request_refresh(const std::string& method);

  Loop& loop_;
  Rpc& rpc_;
  const Editor& editor_;
  std::map<std::string, Reported> reported_;
  std::map<std::string, std::vector<Diagnostic>> unopened_;  // by URI, as last pushed
  std::map<std::string, std::vector<Diagnostic>> in_settings_;
  std::string drift_error_;
  std::map<std::string, Task> refreshes_;
  std::set<std::string> problems_;
  Status status_{"ready"};
  std::unique_ptr<ProgressBar> indexing_;
  int bar_number_ = 0;
};

}  // namespace cognate::lsp
