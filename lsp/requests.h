// Joins each feature to the request that asks for it.
#pragma once

#include "lsp/client.h"
#include "lsp/comment_requests.h"
#include "lsp/fix_requests.h"

namespace cognate::lsp {

// What a feature's handler may use. All of it outlives the handlers.
struct Services {
  Documents& documents;
  const Editor& editor;
  Client& client;
  CommentRequests& comments;
  FixRequests& fixes;
  Callback on_files_written;
};

std::vector<std::string> command_names();
void bind_features(Rpc& rpc, const Services& services);

}  // namespace cognate::lsp
