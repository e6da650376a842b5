#include "lsp/features/lenses.h"

#include <fmt/format.h>

#include <utility>

#include "lsp/features/actions.h"

namespace cognate::lsp {

std::vector<CodeLens> code_lenses(const engine::Review& review, const Editor& editor) {
  std::vector<CodeLens> lenses;
  if (!editor.documents.settings().code_lens) return lenses;
  for (const engine::Finding& finding : review.findings) {
    if (finding.code != engine::Finding::Code::Twin) continue;
    std::string_view heading = finding.others.size() == 1 ? "Twin: " : "Twins: ";
    for (const engine::NavigationTarget& twin : finding.others) {
      std::string title = fmt::format("{}{}", std::exchange(heading, ""),
                                      syntax::language_title(twin.file->tree.language));
      lenses.push_back(
          {editor.range(finding.here, finding.here.anchor), jump(std::move(title), twin, editor)});
    }
  }
  for (const auto& [index, label] : review.algorithms.by_function) {
    const engine::NavigationTarget function =
        engine::NavigationTarget::of(workspace::FunctionRef{review.buffer->file(), index});
    lenses.push_back({editor.range(function, function.anchor),
                      jump("Algorithm: " + label.name, function, editor)});
  }
  return lenses;
}

}  // namespace cognate::lsp
