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

}  // namespace cognate::lsp
