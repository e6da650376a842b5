#include "lsp/scheduler/workspace_drift.h"

#include <algorithm>
#include <utility>

namespace cognate::lsp {
namespace {

using engine::Finding;
using engine::NavigationTarget;
using std::chrono::milliseconds;
using Clock = std::chrono::steady_clock;

constexpr milliseconds kLeastRest{50};
// Typing must not keep the processor busy with files that are not open.
constexpr int kRestPerWork = 2;

bool is_same_code(const NavigationTarget& one, const NavigationTarget& other) {
  return one.file->path == other.file->path && one.extent.begin == other.extent.begin;
}

// One warning for a line, however many twins have made the change. Twins that changed differently
// each have a warning of their own already.
void add_stale(const Finding& stale, std::vector<Finding>& findings) {
  const auto is_source = [&](const NavigationTarget& other) {
    return is_same_code(other, stale.others.front());
  };
  for (Finding& known : findings) {
    if (!is_same_code(known.here, stale.here)) continue;
    if (std::ranges::any_of(known.others, is_source)) return;
    if (known.code == Finding::Code::Stale && known.here.anchor == stale.here.anchor) {
      known.severity = std::min(known.severity, stale.severity);
      return known.others.push_back(stale.others.front());
    }
  }
  findings.push_back(stale);
}

}  // namespace

WorkspaceDrift::WorkspaceDrift(Loop& loop, Context context,
                               std::function<engine::Snapshot()> snapshot, Callback on_change)
    : loop_(loop),
      context_(std::move(context)),
      snapshot_(std::move(snapshot)),
      on_change_(std::move(on_change)) {}

void WorkspaceDrift::take(const engine::Review& of_open_file) {
  const std::filesystem::path& path = of_open_file.buffer->path();
  if (by_changed_file_.erase(path) == 0 && of_open_file.left_behind.empty()) return;
  add(of_open_file, [](const auto&) { return true; });
  show();
}

void WorkspaceDrift::restart() {
  running_ = outdated_ = false;
  task_ = loop_.after(kLeastRest, [this] { start(); });
}

void WorkspaceDrift::note_edit(const std::filesystem::path& path) {
  // What a review under way depends on is not known yet.
  if (running_) {
    outdated_ = true;
  } else if (depends_on_.contains(path)) {
    depends_on_.clear();
    task_ = loop_.after(rest_, [this] { start(); });
  }
}

void WorkspaceDrift::start() {
  engine::Snapshot snapshot = snapshot_();
  if (snapshot.index == nullptr) return;
  running_ = true;
  task_ = loop_.work(Lane::Indexing, [this, snapshot = std::move(snapshot),
                                      context = context_](const std::stop_token& stop) mutable {
    context.stop = stop;
    const auto started = Clock::now();
    const engine::ReviewPtr result = engine::review_unopened(snapshot, context);
    return Callback([this, result, took = std::chrono::ceil<milliseconds>(Clock::now() - started)] {
      finish(*result, took);
    });
  });
}

void WorkspaceDrift::finish(const engine::Review& unopened, milliseconds took) {
  const engine::Snapshot now = snapshot_();
  const auto is_unopened = [&](const std::filesystem::path& path) {
    return !now.open.contains(path);
  };
  std::erase_if(by_changed_file_, [&](const auto& entry) { return is_unopened(entry.first); });
  add(unopened, is_unopened);
  error_ = unopened.error;
  depends_on_ = unopened.depends_on;
  rest_ = std::max(kLeastRest, kRestPerWork * took);
  running_ = false;
  show();
  if (!std::exchange(outdated_, false)) return;
  for (const auto& [path, buffer] : now.open) note_edit(path);
}

void WorkspaceDrift::add(const engine::Review& review,
                         const std::function<bool(const std::filesystem::path&)>& is_wanted) {
  for (const auto* findings : {&review.findings, &review.left_behind}) {
    for (const Finding& finding : *findings) {
      if (finding.drift != nullptr && is_wanted(finding.drift->after.file->path))
        by_changed_file_[finding.drift->after.file->path].push_back(finding);
    }
  }
}

void WorkspaceDrift::show() {
  shown_.clear();
  for (const auto& [path, findings] : by_changed_file_) {
    std::ranges::copy_if(findings, std::back_inserter(shown_[path]),
                         [](const Finding& each) { return each.code == Finding::Code::Drift; });
  }
  for (const auto& [path, findings] : by_changed_file_) {
    for (const Finding& finding : findings) {
      if (finding.code == Finding::Code::Stale) add_stale(finding, shown_[finding.here.file->path]);
    }
  }
  on_change_();
}

engine::Review WorkspaceDrift::completed(engine::Review review) const {
  const auto found = shown_.find(review.buffer->path());
  if (found == shown_.end() || !review.error.empty()) return review;
  for (Finding finding : found->second) {
    if (finding.code != Finding::Code::Stale) continue;
    // Until the changed file is reviewed again, the warning moves with the text.
    finding.here = finding.here.carried_to(review.buffer->file());
    review.findings.push_back(std::move(finding));
  }
  std::ranges::stable_sort(review.findings, {},
                           [](const Finding& each) { return each.here.anchor.begin; });
  return review;
}

}  // namespace cognate::lsp
