#include "lsp/features/actions.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace cognate::lsp {
namespace {

constexpr std::string_view kKind = "quickfix";

Command jump(std::string title, const Site& target, const Editor& editor) {
  return {std::move(title), kGoTo, {{editor.location(target)}}};
}

// An editor that asks at every cursor move would otherwise show a light bulb on most lines.
bool reaches(const ActionParams& params, const Finding& finding, const Editor& editor) {
  const Site& here = finding.here;
  const Range lines =
      editor.range(here, params.trigger == ActionParams::kInvoked ? here.extent : here.anchor);
  return params.range.start.line <= lines.end.line && lines.start.line <= params.range.end.line;
}

}  // namespace

std::vector<CodeAction> code_actions(const Review& review, const ActionParams& params,
                                     const Editor& editor) {
  if (params.only && !params.only->empty() && std::ranges::count(*params.only, kKind) == 0) {
    return {};
  }
  std::vector<const Finding*> findings;
  for (const Finding& finding : review.findings) {
    if (reaches(params, finding, editor)) findings.push_back(&finding);
  }
  std::ranges::stable_sort(findings, {}, &Finding::code);

  std::vector<CodeAction> actions;
  const auto offer = [&](const Command& command) {
    if (std::ranges::count(actions, command.title, &CodeAction::title) > 0) return;
    actions.push_back({command.title, std::string(kKind), command});
  };
  for (const Finding* finding : findings) {
    for (const Site& other : finding->others) {
      offer(jump("Go to " + editor.label(other, finding->here), other, editor));
    }
  }
  return actions;
}

std::vector<CodeLens> code_lenses(const Review& review, const Editor& editor) {
  std::vector<CodeLens> lenses;
  if (!editor.documents.settings().code_lens) return lenses;
  for (const Finding& finding : review.findings) {
    if (finding.code != Finding::Code::Twin) continue;
    std::string_view heading = finding.others.size() == 1 ? "Twin: " : "Twins: ";
    for (const Site& twin : finding.others) {
      std::string title = fmt::format("{}{}", std::exchange(heading, ""),
                                      syntax::language_title(twin.file->tree.language));
      lenses.push_back(
          {editor.range(finding.here, finding.here.anchor), jump(std::move(title), twin, editor)});
    }
  }
  return lenses;
}

}  // namespace cognate::lsp
