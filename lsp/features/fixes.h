// Patches as an editor shows them: code actions, and the entries of a menu.
#pragma once

#include <string>
#include <vector>

#include "analysis/repair/patch.h"
#include "lsp/features/editor.h"

namespace cognate::lsp {

inline constexpr const char* kSuggestFix = "cognate.suggestFix";
inline constexpr const char* kTestFixes = "cognate.testFixes";
inline constexpr const char* kStopTests = "cognate.stopTests";

// The line that another tool's error or warning in the request is about; else the cursor's.
struct FixTarget {
  std::uint32_t line = 0;
  std::optional<ForeignDiagnostic> diagnostic;
};

// Nothing where the editor wants no fixes, or merely follows the cursor over unmarked code.
std::optional<FixTarget> fix_target(const ActionParams& params);

// Titles that differ in their first words, since editors cut them short, and say how each was
// checked.
std::vector<PatchChoice> choices_of(const std::vector<repair::Patch>& patches,
                                    const engine::Buffer& buffer, const Editor& editor);
// One action for each patch, then the commands that look for more.
std::vector<CodeAction> fix_actions(const FixTarget& target,
                                    const std::vector<repair::Patch>& patches,
                                    const engine::Buffer& buffer, const Editor& editor);

}  // namespace cognate::lsp
