// `cognate/findings`: a document's findings with both extents, for twins views and diffs.
// `cognate/coverage`: what its ports lack.
#pragma once

#include <vector>

#include "engine/port_overview.h"
#include "lsp/features/editor.h"

namespace cognate::lsp {

std::vector<ListedFinding> list_findings(const engine::Review& review, const Editor& editor);
std::vector<ListedCoverage> list_coverage(const std::vector<engine::CoverageInLanguage>& ports,
                                          const Editor& editor);

}  // namespace cognate::lsp
