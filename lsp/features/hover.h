// The twins of the function whose name is under the cursor. Elsewhere Cognate adds nothing to the
// main language server's hover.
#pragma once

#include <optional>

#include "lsp/features/editor.h"

namespace cognate::lsp {

std::optional<Hover> hover(const engine::Review& review, const PositionParams& params,
                           const Editor& editor);

}  // namespace cognate::lsp
