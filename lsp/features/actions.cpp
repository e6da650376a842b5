#include "lsp/features/actions.h"

#include <algorithm>
#include <utility>

#include "analysis/workspace/disk.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::lsp {
namespace {

constexpr const char* kKind = "quickfix";

// An editor that asks at every cursor move would otherwise show a light bulb on most lines.
bool reaches(const ActionParams& params, const engine::Finding& finding, const Editor& editor) {
  const engine::NavigationTarget& here = finding.here;
  const Range lines =
      editor.range(here, params.trigger == ActionParams::kInvoked ? here.extent : here.anchor);
  return params.range.start.line <= lines.end.line && lines.start.line <= params.range.end.line;
}

// Whether the editor would put an edit of these bytes where it was meant to go.
bool is_editable(const engine::NavigationTarget& target, syntax::Span span, const Editor& editor) {
  const syntax::Source& source = target.source();
  if (const auto* opened = editor.documents.find(target.file->path)) {
    return opened->in_sync && opened->buffer->source().text() == source.text();
  }
  // There is no telling how an editor will count the bytes of another encoding.
  const std::string_view line =
      source.text({source.line(source.line_of(span.begin)).begin, span.end});
  try {
    return valid_utf8(line) == line &&
           syntax::decode(workspace::read_bytes(target.file->path)) == source.text();
  } catch (const Error&) {
    return false;
  }
}

std::optional<WorkspaceEdit> ported_edit(const engine::Finding& drift, std::size_t stale,
                                         const Editor& editor) {
  const engine::NavigationTarget& twin = drift.others[stale];
  const auto& edit = drift.drift->edits()[stale];
  if (!edit || !is_editable(twin, edit->span, editor)) return std::nullopt;
  return editor.edit(twin.file->path, {{editor.range(twin, edit->span), edit->text}});
}

CodeAction action_for(const Command& command) { return {command.title, kKind, command}; }

std::vector<CodeAction> drift_actions(const engine::Finding& drift, std::int32_t version,
                                      const Editor& editor) {
  const Location here = editor.location(drift.here);
  std::vector<CodeAction> actions;
  for (std::size_t stale = 0; stale < drift.others.size(); ++stale) {
    auto edit = ported_edit(drift, stale, editor);
    if (!edit) continue;
    const engine::NavigationTarget& twin = drift.others[stale];
    actions.push_back({"Apply this change to " + editor.label(twin, drift.here), kKind});
    // A menu can stay open for long, so where it can be, the edit is checked again when chosen.
    if (editor.resolves_edits()) {
      actions.back().data = {here, version, editor.location(twin)};
    } else {
      actions.back().edit = std::move(edit);
    }
  }
  actions.push_back(action_for({"Port this change later", kPortLater, {{here, version}}}));
  actions.push_back(
      action_for({"Mark this difference as intended", kMarkIntended, {{here, version}}}));
  return actions;
}

}  // namespace

void refuse_as_outdated() {
  throw ProtocolError(ErrorCode::RequestFailed,
                      "The code has changed since this action was offered; ask for it again.");
}

Command jump(std::string title, const engine::NavigationTarget& target, const Editor& editor) {
  return {std::move(title), kGoTo, {{editor.location(target)}}};
}

std::vector<engine::Finding> findings_at(const engine::Review& review, const ActionParams& params,
                                         const Editor& editor) {
  std::vector<engine::Finding> findings;
  if (!params.only.empty() && std::ranges::count(params.only, kKind) == 0) return findings;
  std::ranges::copy_if(
      review.findings, std::back_inserter(findings),
      [&](const engine::Finding& finding) { return reaches(params, finding, editor); });
  std::ranges::stable_sort(findings, {}, &engine::Finding::code);
  return findings;
}

std::vector<CodeAction> code_actions(const std::vector<engine::Finding>& findings,
                                     std::int32_t version, const Editor& editor) {
  std::vector<CodeAction> actions;
  // One jump for each other place: with drift, that is the one to the matching line.
  std::set<std::pair<std::filesystem::path, std::uint32_t>> reached;
  for (const engine::Finding& finding : findings) {
    for (const engine::NavigationTarget& other : finding.others) {
      if (!reached.emplace(other.file->path, other.extent.begin).second) continue;
      actions.push_back(
          action_for(jump("Go to " + editor.label(other, finding.here), other, editor)));
    }
    if (finding.drift == nullptr) continue;
    std::ranges::move(drift_actions(finding, version, editor), std::back_inserter(actions));
  }
  return actions;
}

const engine::Finding& drift_at(const engine::Review& review, const Argument& argument,
                                const Editor& editor) {
  for (const engine::Finding& finding : review.findings) {
    if (finding.drift != nullptr && argument.version == review.buffer->version() &&
        editor.range(finding.here, finding.here.anchor) == argument.location.range) {
      return finding;
    }
  }
  refuse_as_outdated();
}

WorkspaceEdit edit_for(const engine::Finding& drift, const Argument& argument,
                       const Editor& editor) {
  for (std::size_t stale = 0; stale < drift.others.size(); ++stale) {
    if (editor.location(drift.others[stale]) != argument.target) continue;
    if (auto edit = ported_edit(drift, stale, editor)) return *edit;
  }
  refuse_as_outdated();
}

}  // namespace cognate::lsp
