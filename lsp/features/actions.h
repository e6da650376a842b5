// Code actions: jump to another place, apply a change to a stale twin, or mark it as intended.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "lsp/features/editor.h"

namespace cognate::lsp {

inline constexpr const char* kApply = "cognate.apply";
inline constexpr const char* kGoTo = "cognate.goTo";
inline constexpr const char* kMarkIntended = "cognate.markIntended";
inline constexpr const char* kPreviewPort = "cognate.previewPort";
inline constexpr const char* kPortLater = "cognate.portLater";

[[noreturn]] void refuse_as_outdated();

Command jump(std::string title, const engine::NavigationTarget& target, const Editor& editor);

// The findings that a request for actions is about, the most urgent first.
std::vector<engine::Finding> findings_at(const engine::Review& review, const ActionParams& params,
                                         const Editor& editor);
std::vector<CodeAction> code_actions(const std::vector<engine::Finding>& findings,
                                     std::int32_t version, const Editor& editor);

// Some editors take only commands.
std::vector<std::variant<CodeAction, Command>> as_the_editor_takes(
    const std::vector<CodeAction>& actions, const Editor& editor);

// The rest throw ProtocolError if the code is no longer what the action was offered for.
const engine::Finding& drift_at(const engine::Review& review, const Argument& argument,
                                const Editor& editor);
WorkspaceEdit edit_for(const engine::Finding& drift, const Argument& argument,
                       const Editor& editor);
// Writes the same edits as a patch, in the user's cache, for the editor to show.
Location preview_of(const engine::Finding& drift, const Editor& editor);

}  // namespace cognate::lsp
