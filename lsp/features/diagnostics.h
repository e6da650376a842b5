// Findings as diagnostics. The text itself names the other places, as some editors show no more.
#pragma once

#include <vector>

#include "lsp/features/editor.h"

namespace cognate::lsp {

std::vector<Diagnostic> diagnostics(const std::vector<engine::Finding>& findings,
                                    const Editor& editor);

}  // namespace cognate::lsp
