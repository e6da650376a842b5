#include "lsp/features/listing.h"

namespace cognate::lsp {

std::vector<ListedFinding> list_findings(const Review& review, const Editor& editor) {
  std::vector<ListedFinding> listed;
  for (const Finding& finding : review.findings) {
    const Site& here = finding.here;
    listed.push_back({std::string(code_name(finding.code)), here.name,
                      editor.range(here, here.anchor), editor.range(here, here.extent)});
    for (const Site& other : finding.others) {
      listed.back().others.push_back(
          {editor.label(other, here), other.name,
           std::string(syntax::language_title(other.file->tree.language)), editor.location(other),
           editor.range(other, other.extent), other.score});
    }
  }
  return listed;
}

}  // namespace cognate::lsp
