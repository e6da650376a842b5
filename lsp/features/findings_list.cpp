#include "lsp/features/findings_list.h"

namespace cognate::lsp {

std::vector<ListedFinding> list_findings(const engine::Review& review, const Editor& editor) {
  std::vector<ListedFinding> listed;
  for (const engine::Finding& finding : review.findings) {
    const engine::NavigationTarget& here = finding.here;
    listed.push_back({std::string(engine::code_name(finding.code)), here.name,
                      editor.range(here, here.anchor), editor.range(here, here.extent)});
    for (const engine::NavigationTarget& other : finding.others) {
      listed.back().others.push_back(
          {editor.label(other, here), other.name,
           std::string(syntax::language_title(other.file->tree.language)), editor.location(other),
           editor.range(other, other.extent), other.score});
    }
  }
  return listed;
}

std::vector<ListedCoverage> list_coverage(const std::vector<engine::CoverageInLanguage>& ports,
                                          const Editor& editor) {
  std::vector<ListedCoverage> listed;
  for (const auto& [language, tally, missing] : ports) {
    listed.push_back({std::string(syntax::language_title(language)), tally.ported, tally.total});
    for (const workspace::FunctionRef& definition : missing) {
      const auto target = engine::NavigationTarget::of(definition);
      listed.back().missing.push_back({target.name, editor.range(target, target.anchor)});
    }
  }
  return listed;
}

}  // namespace cognate::lsp
