// The way to answer one request. Only the first answer is sent, and a request that is dropped
// unanswered gets an error, so each gets exactly one reply.
#pragma once

#include <functional>

#include "lsp/protocol/types.h"

namespace cognate::lsp {

template <typename Result>
struct Reply {
  std::function<void(Result)> succeed;
  std::function<void(const std::exception&)> fail;
};

}  // namespace cognate::lsp
