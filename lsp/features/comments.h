// Comments in the editor: code actions for a function, a class or the file, and completion after
// an opening mark.
#pragma once

#include <optional>
#include <vector>
#include "engine/buffer_comments.h"
#include "lsp/features/editor.h"

namespace cognate::lsp {

inline constexpr const char* kComment = "cognate.comment";

using CommentOffer = engine::BufferComments::Offer;

// For a worker.
std::vector<CommentOffer> comment_offers(const engine::BufferComments& comments,
                                         const ActionParams& params);
// Whether the editor could apply such an action, and asks for its kind.
bool wants_comment_actions(const ActionParams& params, const Editor& editor);
CodeAction comment_action(const CommentOffer& offer, const engine::Buffer& buffer,
                          const Editor& editor);
// The line of the offer that an action stands for.
std::optional<std::uint32_t> offered_line(const Argument& argument);

Hover prototype_hover(comments::Prototype prototype, const Range& name);

CompletionItem item_for(const comments::Completion& completion, const comments::Opening& opening,
                        const engine::Buffer& buffer, const Editor& editor);

}  // namespace cognate::lsp
