#include "lsp/features/diagnostics.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cognate::lsp {
namespace {

std::string places(const engine::Finding& finding, const Editor& editor,
                   std::string_view conjunction) {
  std::vector<std::string> labels;
  labels.reserve(finding.others.size());
  for (const engine::NavigationTarget& other : finding.others)
    labels.push_back(editor.label(other, finding.here));
  // The ports of most libraries still fit.
  constexpr std::size_t kMostNamed = 8;
  if (labels.size() > kMostNamed) {
    labels[kMostNamed - 1] =
        fmt::format("{} more", labels.size() + finding.unlisted - kMostNamed + 1);
    labels.resize(kMostNamed);
  }
  if (labels.size() == 1) return labels.front();
  return fmt::format("{} {} {}", fmt::join(labels.begin(), labels.end() - 1, ", "), conjunction,
                     labels.back());
}

std::string message(const engine::Finding& finding, const Editor& editor) {
  if (finding.code == engine::Finding::Code::Drift) {
    return "Changed here, but not in " + places(finding, editor, "or");
  }
  if (finding.code == engine::Finding::Code::Stale)
    return "Left behind by the change in " + places(finding, editor, "and");
  if (finding.code == engine::Finding::Code::Debt)
    return fmt::format("Still to be ported: the change in {}{}{}", places(finding, editor, "and"),
                       finding.reason.empty() ? "" : "; ", finding.reason);
  if (finding.code == engine::Finding::Code::Twin)
    return "Twin of " + places(finding, editor, "and");
  const engine::NavigationTarget& here = finding.here;
  const std::uint32_t lines =
      here.source().last_line_of(here.extent) - here.source().line_of(here.extent.begin) + 1;
  const std::string_view kind = finding.kind == clones::CloneKind::Exact     ? "Exact"
                                : finding.kind == clones::CloneKind::Renamed ? "Renamed"
                                                                             : "Near";
  return fmt::format("{} copy ({} line{}) of {}", kind, lines, lines == 1 ? "" : "s",
                     places(finding, editor, "and"));
}

std::string note(const engine::Finding& finding, const engine::NavigationTarget& other) {
  if (finding.code == engine::Finding::Code::Drift)
    return other.name + (finding.drift->stale[&other - finding.others.data()].changed_differently
                             ? " has changed differently"
                             : " has not changed");
  if (finding.code == engine::Finding::Code::Clone) return "Copy";
  if (finding.code != engine::Finding::Code::Twin) return other.name + " has changed";
  return fmt::format("{} in {}", other.name, syntax::language_title(other.file->tree.language));
}

}  // namespace

std::vector<Diagnostic> diagnostics(const std::vector<engine::Finding>& findings,
                                    const Editor& editor) {
  const bool related =
      editor.can.related_in_pushed || (editor.pulls_diagnostics() && editor.can.related_in_pulled);
  std::vector<Diagnostic> result;
  for (const engine::Finding& finding : findings) {
    if (finding.severity == workspace::Severity::Off) continue;
    Diagnostic diagnostic{editor.range(finding.here, finding.here.anchor),
                          static_cast<std::int32_t>(finding.severity),
                          std::string(engine::code_name(finding.code)), message(finding, editor)};
    if (related) {
      diagnostic.related.emplace();
      for (const engine::NavigationTarget& other : finding.others)
        diagnostic.related->push_back({editor.location(other), note(finding, other)});
    }
    if (finding.changed_lines.empty()) result.push_back(diagnostic);
    for (const syntax::Span lines : finding.changed_lines) {
      diagnostic.range = editor.range(finding.here, lines);
      result.push_back(diagnostic);
    }
  }
  return result;
}

}  // namespace cognate::lsp
