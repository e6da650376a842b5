#include "lsp/features/fixes.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.h"

namespace cognate::lsp {
namespace {

constexpr const char* kKind = "quickfix";

}  // namespace

std::optional<FixTarget> fix_target(const ActionParams& params) {
  if (!params.only.empty() && std::ranges::count(params.only, kKind) == 0) return std::nullopt;
  for (const ForeignDiagnostic& diagnostic : params.diagnostics) {
    if (diagnostic.source != "cognate" && diagnostic.severity <= ForeignDiagnostic::kWarning)
      return FixTarget{diagnostic.range.start.line + 1, diagnostic};
  }
  if (params.trigger != ActionParams::kInvoked) return std::nullopt;
  return FixTarget{params.range.start.line + 1};
}

std::string title_of(const repair::Patch& patch, const engine::Buffer& buffer) {
  const std::string_view old = buffer.source().text(patch.edit_in(buffer.source()).span);
  const std::string_view code = trim(patch.replacement);
  const std::string change =
      old.empty()    ? fmt::format("Insert `{}` after line {}", code, patch.end_line)
      : code.empty() ? fmt::format("Delete line {}", patch.start_line)
      : code == trim(old)
          ? fmt::format("{} line {}", old.size() < patch.replacement.size() ? "Indent" : "Unindent",
                        patch.start_line)
          : fmt::format("Change to `{}`", code);
  return fmt::format("{} ({})", change, patch.status());
}

std::vector<CodeAction> fix_actions(const FixTarget& target,
                                    const std::vector<repair::Patch>& patches,
                                    const engine::Buffer& buffer, const Editor& editor) {
  const std::string uri = editor.uri_of(buffer.path());
  std::vector<CodeAction> actions;
  for (const repair::Patch& patch : patches) {
    CodeAction action{title_of(patch, buffer), kKind};
    if (patch.tested && actions.empty()) action.preferred = true;
    if (target.diagnostic) action.diagnostics = {*target.diagnostic};
    const workspace::Edit edit = patch.edit_in(buffer.source());
    // A menu can stay open for long, so where it can be, the version is checked again when chosen.
    if (editor.resolves_edits()) {
      action.data = {.location = {uri, range_of(buffer.source(), edit.span, editor.encoding)},
                     .version = buffer.version(),
                     .replacement = edit.text};
    } else {
      action.edit = editor.edit(buffer, {edit});
    }
    actions.push_back(std::move(action));
  }
  const Position start{target.line - 1};
  const auto offer = [&](const char* title, const char* command) {
    actions.push_back(
        {title, kKind, Command{title, command, {{{uri, {start, start}}, buffer.version()}}}});
  };
  if (patches.empty()) offer("Suggest a fix for this line", kSuggestFix);
  if (!editor.documents.settings().test_command.empty())
    offer("Find a fix for this line that passes the tests", kTestFixes);
  return actions;
}

}  // namespace cognate::lsp
