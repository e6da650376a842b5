// The requests about comments. Each does its work on a worker, and an edit drops it.
#pragma once

#include <memory>
#include <vector>

#include "lsp/features/comments.h"
#include "lsp/protocol/reply.h"

namespace cognate::lsp {

class CommentRequests {
 public:
  CommentRequests(Documents& documents, const Editor& editor)
      : documents_(documents), editor_(editor) {}

  // Answers with the `others`, and then its own.
  void list_actions(const ActionParams& params, std::vector<CodeAction> others,
                    const Reply<std::vector<CodeAction>>& reply);
  // Throws ProtocolError if the code is no longer what the action was offered for.
  void make_edit(const Argument& argument, const Reply<WorkspaceEdit>& reply);
  void complete(const PositionParams& params, const Reply<std::vector<CompletionItem>>& reply);

  // For the name of a class.
  void hover(const PositionParams& params, const Reply<std::optional<Hover>>& reply);

 private:
  // Null for a document that Cognate does not read, or has lost track of.
  std::shared_ptr<const engine::BufferComments> comments_in(const std::string& uri);

  Documents& documents_;
  const Editor& editor_;
  std::shared_ptr<comments::PrecedentCache> precedents_ =
      std::make_shared<comments::PrecedentCache>();
  std::shared_ptr<const engine::BufferComments>
      latest_;  // so that moving the cursor parses nothing
};

}  // namespace cognate::lsp
