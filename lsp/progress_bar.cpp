#include "lsp/progress_bar.h"

#include <utility>

#include "lsp/protocol/rpc.h"

namespace cognate::lsp {

// The editor's answer may come after the work has ended.
struct ProgressBar::State {
  Rpc& rpc;
  Options options;
  std::string message;
  bool begun = false;
  bool ended = false;

  void send(const char* kind) const {
    Json value{{"kind", kind}};
    if (!ended) value.update({{"message", message}, {"cancellable", options.cancellable}});
    if (!begun) value["title"] = options.title;
    rpc.notify("$/progress", {{"token", options.token}, {"value", value}});
  }
};

ProgressBar::ProgressBar(Rpc& rpc, Options options)
    : state_(std::make_shared<State>(rpc, std::move(options))) {
  rpc.request("window/workDoneProgress/create", {{"token", state_->options.token}},
              [state = state_](const Json& /*result*/) {
                state->send("begin");
                state->begun = true;
                if (state->ended) state->send("end");
              });
}

ProgressBar::~ProgressBar() {
  state_->ended = true;
  if (state_->begun) state_->send("end");
}

void ProgressBar::report(std::string message) {
  if (message == state_->message) return;
  state_->message = std::move(message);
  if (state_->begun) state_->send("report");
}

}  // namespace cognate::lsp
