// A link to each twin, above the function.
#pragma once

#include <vector>

#include "lsp/features/editor.h"

namespace cognate::lsp {

std::vector<CodeLens> code_lenses(const engine::Review& review, const Editor& editor);

}  // namespace cognate::lsp
