// JSON-RPC in both directions. Handlers take typed parameters; bad input and what a handler throws
// become the protocol's errors, so nothing that a client sends ends the connection.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "lsp/protocol/codec.h"
#include "lsp/protocol/reply.h"
#include "lsp/transport/framing.h"

namespace cognate::lsp {

class Rpc {
 public:
  using Send = std::function<void(std::string_view bytes)>;

  explicit Rpc(Send send);
  ~Rpc();

  // Sees each method before its handler does, and may refuse it by throwing.
  std::function<void(std::string_view method)> admit;

  void receive(Frame frame);

  template <typename Params, typename Result>
  void on_request(const std::string& method, std::function<void(Params, Reply<Result>)> handler) {
    requests_[method] = [handler = std::move(handler)](const Json& params, Reply<Json> reply) {
      handler(decode<Params>(params), {[succeed = std::move(reply.succeed)](Result result) {
                                         succeed(encode(std::move(result)));
                                       },
                                       std::move(reply.fail)});
    };
  }

  template <typename Params>
  void on_notification(const std::string& method, std::function<void(Params)> handler) {
    notifications_[method] = [handler = std::move(handler)](const Json& params) {
      handler(decode<Params>(params));
    };
  }

  void notify(std::string_view method, Json params);
  // `on_result` is not called if the client answers with an error.
  void request(std::string_view method, Json params,
               std::function<void(const Json&)> on_result = {});
  // Answers every request that is still open as cancelled.
  void cancel_all();

 private:
  class Pending;

  void dispatch(const Json& message);
  void handle_request(const Json& id, const std::string& method, const Json& params);
  void handle_response(const Json& id, const Json& message);
  void cancel(const std::function<bool(const Json& id)>& chosen);
  void send(Json message);
  void send_error(const Json& id, const std::exception& error);
  void log_failure(std::string_view what, const std::exception& error);

  Send send_;
  std::map<std::string, std::function<void(const Json&, Reply<Json>)>> requests_;
  std::map<std::string, std::function<void(const Json&)>> notifications_;
  std::vector<Pending*> pending_;
  std::map<std::int64_t, std::function<void(const Json&)>> awaited_;
  std::int64_t last_id_ = 0;
};

}  // namespace cognate::lsp
