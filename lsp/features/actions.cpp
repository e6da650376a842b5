#include "lsp/features/actions.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/workspace/cache.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/unified_diff.h"
#include "engine/port.h"
#include "support/error.h"
#include "support/platform/files.h"
#include "support/text.h"

namespace cognate::lsp {
namespace {

// An editor that asks at every cursor move would otherwise show a light bulb on most lines.
bool reaches(const ActionParams& params, const engine::Finding& finding, const Editor& editor) {
  const engine::NavigationTarget& here = finding.here;
  const auto is_reached = [&](syntax::Span span) {
    const Range lines = editor.range(here, span);
    return params.range.start.line <= lines.end.line && lines.start.line <= params.range.end.line;
  };
  return is_reached(params.trigger == ActionParams::kInvoked ? here.extent : here.anchor) ||
         std::ranges::any_of(finding.changed_lines, is_reached);
}

// Whether the editor would put an edit of these bytes where it was meant to go.
bool is_editable(const workspace::File& file, syntax::Span span, const Editor& editor) {
  const syntax::Source& source = file.tree.source;
  if (const auto* opened = editor.documents.find(file.path)) {
    return opened->in_sync && opened->buffer->source().text() == source.text();
  }
  // There is no telling how an editor will count the bytes of another encoding.
  const std::string_view line =
      source.text({source.line(source.line_of(span.begin)).begin, span.end});
  try {
    return valid_utf8(line) == line &&
           syntax::decode(workspace::read_bytes(file.path)) == source.text();
  } catch (const Error&) {
    return false;
  }
}

// The stale places whose edits the editor can make.
std::vector<std::size_t> portable_in(const engine::Finding& drift, const Editor& editor) {
  std::vector<std::size_t> portable;
  for (std::size_t stale = 0; stale < drift.drift->stale.size(); ++stale) {
    const port::Ported& ported = drift.drift->ported()[stale];
    const auto can_make = [&](const port::FileEdits& each) {
      return std::ranges::all_of(each.edits, [&](const workspace::Edit& edit) {
        return is_editable(*each.file, edit.span, editor);
      });
    };
    if (ported && std::ranges::all_of(ported.all_edits(), can_make)) portable.push_back(stale);
  }
  return portable;
}

// Nothing if two of them clash.
std::vector<port::FileEdits> edits_of(const engine::Finding& drift,
                                      const std::vector<std::size_t>& chosen) {
  std::vector<const port::Ported*> ports;
  ports.reserve(chosen.size());
  for (const std::size_t stale : chosen) ports.push_back(&drift.drift->ported()[stale]);
  return engine::combined(ports);
}

std::optional<WorkspaceEdit> ported_edit(const engine::Finding& drift,
                                         const std::vector<std::size_t>& chosen,
                                         const Editor& editor) {
  std::optional<WorkspaceEdit> whole;
  for (const port::FileEdits& each : edits_of(drift, chosen)) {
    std::vector<TextEdit> placed;
    placed.reserve(each.edits.size());
    for (const auto& [span, text] : each.edits)
      placed.push_back({range_of(each.file->tree.source, span, editor.encoding), text});
    WorkspaceEdit part = editor.edit(each.file->path, std::move(placed));
    if (!whole) {
      whole = std::move(part);
    } else if (part.versioned) {
      whole->versioned->push_back(std::move(part.versioned->front()));
    } else {
      whole->by_uri->merge(*part.by_uri);
    }
  }
  return whole;
}

CodeAction action_for(const Command& command) { return {command.title, kQuickFix, command}; }

std::vector<CodeAction> drift_actions(const engine::Finding& drift, std::int32_t version,
                                      const Editor& editor) {
  const Location here = editor.location(drift.here);
  std::vector<CodeAction> actions;
  const bool is_stale = drift.code == engine::Finding::Code::Stale;
  const auto offer = [&](const std::string& whom, const std::vector<std::size_t>& chosen,
                         const std::optional<Location>& target) {
    auto edit = ported_edit(drift, chosen, editor);
    if (!edit) return;
    actions.push_back(
        {(is_stale ? "Apply the change from " : "Apply this change to ") + whom, kQuickFix});
    // A menu can stay open for long, so where it can be, the edit is checked again when chosen.
    if (editor.resolves_edits()) {
      actions.back().data = {here, version, target};
    } else {
      actions.back().edit = std::move(edit);
    }
  };
  const std::vector<std::size_t> portable = portable_in(drift, editor);
  if (const std::size_t count = drift.others.size(); portable.size() > 1)
    offer(portable.size() == count ? fmt::format("all {} twins", count)
                                   : fmt::format("{} of {} twins", portable.size(), count),
          portable, std::nullopt);
  for (const std::size_t stale : portable)
    offer(editor.label(drift.others[stale], drift.here), {stale},
          editor.location(drift.others[stale]));
  if (!portable.empty()) {
    const std::string whom = portable.size() == 1
                                 ? editor.label(drift.others[portable[0]], drift.here)
                                 : fmt::format("{} twins", portable.size());
    actions.push_back(
        action_for({(is_stale ? "Preview the change from " : "Preview this change in ") + whom,
                    kPreviewPort,
                    {{here, version}}}));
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
  if (!params.only.empty() && std::ranges::count(params.only, kQuickFix) == 0) return findings;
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

std::vector<std::variant<CodeAction, Command>> as_the_editor_takes(
    const std::vector<CodeAction>& actions, const Editor& editor) {
  if (editor.can.action_literals) return {actions.begin(), actions.end()};
  std::vector<std::variant<CodeAction, Command>> commands;
  for (const CodeAction& action : actions) {
    if (action.command) commands.emplace_back(*action.command);
    if (action.data && editor.can.apply_edit)
      commands.emplace_back(Command{action.title, kApply, {*action.data}});
  }
  return commands;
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
  std::vector<std::size_t> chosen = portable_in(drift, editor);
  std::erase_if(chosen, [&](std::size_t stale) {
    return argument.target && editor.location(drift.others[stale]) != argument.target;
  });
  if (auto edit = ported_edit(drift, chosen, editor)) return *edit;
  refuse_as_outdated();
}

Location preview_of(const engine::Finding& drift, const Editor& editor) {
  std::string patch;
  for (const auto& [file, edits] : edits_of(drift, portable_in(drift, editor)))
    patch += workspace::unified_diff(workspace::display_path(file->path), file->tree.source.text(),
                                     edits);
  if (patch.empty()) refuse_as_outdated();
  const std::filesystem::path cache = workspace::Cache::default_folder();
  if (cache.empty()) throw Error("a preview needs a home folder to be written in");
  // An editor that has an earlier one open would ask before reloading it, so each has its own name.
  const std::filesystem::path folder = cache / "previews";
  std::filesystem::remove_all(folder);
  std::filesystem::create_directories(folder);
  std::filesystem::permissions(folder, std::filesystem::perms::owner_all);
  const std::filesystem::path path =
      folder / fmt::format("port-{:06x}.diff", hash_text(patch) >> 40U);
  platform::replace_file(path, patch);
  return {editor.uri_of(path)};
}

}  // namespace cognate::lsp
