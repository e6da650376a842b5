// One editor's conversation with the server, from `initialize` to `exit`.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "lsp/scheduler/project.h"
#include "support/platform/environment.h"

namespace cognate::lsp {

class Session {
 public:
  // Takes over both descriptors. `on_end` gets the exit status once the editor has left, died or
  // hung up, and may destroy the session. `environment` is the editor's, if it is known.
  Session(Projects& projects, int input, int output, std::optional<Environment> environment,
          std::function<void(int status)> on_end);
  ~Session();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace cognate::lsp
