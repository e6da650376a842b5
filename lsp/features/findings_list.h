// `cognate/findings`: a document's findings with both extents, for twins views and diffs.
#pragma once

#include <vector>

#include "lsp/features/editor.h"

namespace cognate::lsp {

std::vector<ListedFinding> list_findings(const engine::Review& review, const Editor& editor);

}  // namespace cognate::lsp
