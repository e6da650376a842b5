// The requests about patches. The work runs apart from reviews, and an edit of the document stops
// it. Nothing is applied until the user picks it.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "lsp/client.h"
#include "lsp/features/fixes.h"
#include "lsp/protocol/reply.h"
#include "lsp/scheduler/workshop.h"

namespace cognate::lsp {

class FixRequests {
 public:
  FixRequests(Documents& documents, const Editor& editor, Client& client)
      : documents_(documents), editor_(editor), client_(client) {}

  // Answers with the `others`, and then its own.
  void list_actions(const ActionParams& params, std::vector<CodeAction> others,
                    const Reply<std::vector<CodeAction>>& reply);
  // These throw ProtocolError if the code is no longer what the action was offered for.
  WorkspaceEdit resolve(const Argument& argument);
  // Returns at once, and shows a menu when the patches are found.
  void suggest(const Argument& argument, bool run_tests);

 private:
  struct Found {
    BufferPtr buffer;
    std::uint32_t line = 0;
    repair::TestResults results;
    std::string error;
  };

  const BufferPtr& buffer_for(const Argument& argument);
  void find(const std::string& uri, RepairJob job, std::function<void()> next);
  void offer_latest();

  Documents& documents_;
  const Editor& editor_;
  Client& client_;
  std::shared_ptr<Workshop> workshop_ = std::make_shared<Workshop>();
  Found latest_;  // listed among the actions of its line, while the buffer stays as it is
};

}  // namespace cognate::lsp
