// Comments in the editor: code actions for a function, a class or the file, and completion after
// an opening mark. A desk works on a worker, and what it finds is put into words on the loop.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "analysis/comments/completion.h"
#include "lsp/features/editor.h"

namespace cognate::lsp {

inline constexpr const char* kComment = "cognate.comment";

// One version of a document, with the workspace as the editor has it.
class CommentDesk {
 public:
  struct Offer {
    std::string title;
    std::optional<std::uint32_t> line;  // none for the whole file
  };

  CommentDesk(BufferPtr buffer, Snapshot snapshot, Context context);

  const Buffer& buffer() const { return *buffer_; }
  bool is_of(const BufferPtr& buffer, const Snapshot& snapshot) const;

  // These are for workers. The first runs no network.
  std::vector<Offer> offers(const ActionParams& params) const;
  std::vector<comments::Comment> write(std::optional<std::uint32_t> line) const;
  std::optional<comments::Completion> complete(const comments::Opening& opening, bool fields) const;

 private:
  workspace::Files files_with(const workspace::FilePtr& own) const;
  const comments::Project& project() const;
  const clones::TwinIndex* twins() const;

  BufferPtr buffer_;
  Snapshot snapshot_;
  Context context_;
  mutable std::once_flag indexed_;
  mutable std::optional<comments::Project> project_;
};

// Whether the editor could apply such an action, and asks for its kind.
bool wants_comment_actions(const ActionParams& params, const Editor& editor);
CodeAction comment_action(const CommentDesk::Offer& offer, const Buffer& buffer,
                          const Editor& editor);
// The line of the offer that an action stands for.
std::optional<std::uint32_t> offered_line(const Argument& argument);

WorkspaceEdit edit_for(const std::vector<comments::Comment>& comments, const Buffer& buffer,
                       const Editor& editor);
CompletionItem item_for(const comments::Completion& completion, const comments::Opening& opening,
                        const Buffer& buffer, const Editor& editor);

}  // namespace cognate::lsp
