// The tools that agents call. Each asks the engine what its command would, and gives that command's
// JSON a page at a time. None writes a file or runs a command of the project's.
#pragma once

#include <string>

#include "engine/fixes.h"
#include "engine/warm_index.h"
#include "mcp/protocol_error.h"

namespace cognate::mcp {

class Tools {
 public:
  explicit Tools(Context context) : context_(std::move(context)) {}

  // For `tools/list`.
  static Json descriptions();
  // Throws ProtocolError for a bad call, and Error for what the command would refuse.
  Json call(const std::string& name, const Json& arguments);

 private:
  Context context_;
  engine::PatchFinder patch_finder_;
  engine::WarmIndex index_;
};

}  // namespace cognate::mcp
