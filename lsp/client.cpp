#include "lsp/client.h"

#include <fmt/format.h>

#include <utility>

#include "lsp/features/diagnostics.h"
#include "lsp/features/lenses.h"
#include "lsp/protocol/rpc.h"
#include "lsp/protocol/uri.h"

namespace cognate::lsp {
namespace {

// A new index reviews every open document, and one refresh serves them all.
constexpr std::chrono::milliseconds kRefreshDelay{20};

}  // namespace

void Client::announce(const std::string& uri, const engine::Review& review) {
  const Reported before = std::exchange(
      reported_[uri], {review.buffer->version(), diagnostics(review.findings, editor_),
                       code_lenses(review, editor_), review.error});
  const Reported& now = reported_[uri];
  const bool edited = before.version != now.version;
  const bool differs = before.diagnostics != now.diagnostics;
  if (editor_.pulls_diagnostics()) {
    if (differs) request_refresh("workspace/diagnostic/refresh");
  } else if (edited || differs) {
    publish(uri, now);
  }
  if (editor_.can.refresh_lenses && !edited && before.lenses != now.lenses) {
    request_refresh("workspace/codeLens/refresh");
  }
  if (!now.error.empty() && now.error != before.error) {
    show(Level::Warning, fmt::format("{}: {}", review.buffer->path().string(), now.error));
  }
}

DiagnosticReport Client::answer_pull(const std::string& uri, const engine::Review& review) {
  DiagnosticReport report{diagnostics(review.findings, editor_)};
  if (editor_.pulls_diagnostics()) reported_[uri].diagnostics = report.items;
  return report;
}

void Client::announce_unopened() {
  const WorkspaceDrift& drift = editor_.documents.drift();
  auto now = in_settings_;
  for (const auto& [path, findings] : drift.findings()) {
    if (editor_.documents.find(path) == nullptr)
      now[editor_.uri_of(path)] = diagnostics(findings, editor_);
  }
  auto before = std::exchange(unopened_, now);
  for (const auto& entry : before) now.try_emplace(entry.first);
  for (const auto& [uri, list] : now) {
    if (before[uri] != list) publish(uri, {.diagnostics = list});
  }
  if (std::exchange(drift_error_, drift.error()) != drift.error() && !drift_error_.empty())
    warn(drift_error_);
}

void Client::start_afresh(const std::string& uri) {
  if (reported_.erase(uri) > 0 && !editor_.pulls_diagnostics()) publish(uri, {});
  announce_unopened();
}

void Client::publish(const std::string& uri, const Reported& reported) {
  Json params{{"uri", uri}, {"diagnostics", encode(reported.diagnostics)}};
  if (reported.version) params["version"] = *reported.version;
  rpc_.notify("textDocument/publishDiagnostics", std::move(params));
}

void Client::request_refresh(const std::string& method) {
  refreshes_[method] = loop_.after(kRefreshDelay, [this, method] { rpc_.request(method, {}); });
}

std::unique_ptr<ProgressBar> Client::progress_bar(ProgressBar::Options options) {
  if (!editor_.can.progress) return nullptr;
  options.token += fmt::format("/{}", ++bar_number_);
  return std::make_unique<ProgressBar>(rpc_, std::move(options));
}

void Client::show_progress(const Progress& progress) {
  show_status({"indexing", status_.files});
  if (indexing_ == nullptr) indexing_ = progress_bar({"cognate/indexing", "Indexing"});
  if (indexing_ != nullptr)
    indexing_->report(fmt::format("{} {}/{}", progress.stage, progress.done, progress.total));
}

void Client::show_outcome(const Project& project) {
  indexing_.reset();
  const std::set<std::string> known = std::exchange(problems_, {});
  const auto report = [&](Level level, const std::string& problem) {
    if (problems_.insert(problem).second && !known.contains(problem)) show(level, problem);
  };
  const std::string& error = project.error();
  if (!error.empty()) report(Level::Error, error);
  for (const std::string& warning : project.warnings()) report(Level::Warning, warning);
  Status status{error.empty() ? "ready" : "error",
                static_cast<std::uint32_t>(project.index()->files.size()), error};
  in_settings_.clear();
  if (const auto& mistake = project.bad_setting()) {
    const std::uint32_t line = std::max(mistake->line, 1U) - 1;
    status.location = {editor_.uri_of(mistake->file), {{line}, {line + 1}}};
    in_settings_[status.location->uri] = {{status.location->range,
                                           static_cast<std::int32_t>(workspace::Severity::Error),
                                           "settings", mistake->problem}};
  }
  announce_unopened();
  show_status(status);
}

void Client::show_status(const Status& status) {
  if (std::exchange(status_, status) != status && editor_.can.status) {
    rpc_.notify("cognate/statusChanged", encode(status));
  }
}

void Client::show(Level level, const std::string& message) {
  rpc_.notify("window/showMessage", {{"type", level}, {"message", "Cognate: " + message}});
}

void Client::ask(const std::string& question, const std::vector<PatchChoice>& choices, bool late,
                 std::function<void(std::size_t)> on_choice) {
  const Json actions = encode(choices);
  rpc_.request("window/showMessageRequest",
               {{"type", Level::Info},
                {"message", "Cognate: " + question},
                {"actions", actions},
                {"cognateLate", late}},
               [actions, on_choice = std::move(on_choice)](const Json& result) {
                 for (std::size_t index = 0; index < actions.size(); ++index) {
                   if (actions[index]["title"] == codec::find(result, "title"))
                     return on_choice(index);
                 }
               });
}

void Client::go_to(const Location& location) {
  const auto path = path_of_uri(location.uri);
  if (!path) throw ProtocolError(ErrorCode::InvalidParams, location.uri + " is not a file");
  if (!editor_.can.show_document) {
    return show(Level::Info,
                fmt::format("see {}:{}", path->string(), location.range.start.line + 1));
  }
  const Range cursor{location.range.start, location.range.start};
  rpc_.request("window/showDocument",
               {{"uri", location.uri}, {"takeFocus", true}, {"selection", encode(cursor)}});
}

void Client::apply(const std::string& label, const WorkspaceEdit& edit) {
  rpc_.request("workspace/applyEdit", {{"label", label}, {"edit", encode(edit)}});
}

void Client::ask_for_settings(std::function<void(EditorSettings)> on_settings) {
  if (!editor_.can.configuration) return;
  rpc_.request("workspace/configuration", {{"items", Json::array({{{"section", "cognate"}}})}},
               [on_settings = std::move(on_settings)](const Json& result) {
                 const auto sections = decode<std::vector<std::optional<EditorSettings>>>(result);
                 if (!sections.empty() && sections.front()) on_settings(*sections.front());
               });
}

}  // namespace cognate::lsp
