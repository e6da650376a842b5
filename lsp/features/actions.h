// Code actions and code lenses. Listing them costs nothing; commands and resolving do the work.
#pragma once

#include <string_view>
#include <vector>

#include "lsp/features/editor.h"

namespace cognate::lsp {

inline constexpr const char* kGoTo = "cognate.goTo";

std::vector<CodeAction> code_actions(const Review& review, const ActionParams& params,
                                     const Editor& editor);

std::vector<CodeLens> code_lenses(const Review& review, const Editor& editor);

}  // namespace cognate::lsp
