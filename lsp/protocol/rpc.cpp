#include "lsp/protocol/rpc.h"

#include <fmt/format.h>

#include <utility>

namespace cognate::lsp {

// A request that has no answer yet.
class Rpc::Pending {
 public:
  Pending(Rpc& rpc, Json id) : id(std::move(id)), rpc_(&rpc) { rpc.pending_.push_back(this); }
  Pending(const Pending&) = delete;
  ~Pending() {
    fail(ProtocolError(ErrorCode::ContentModified, "the document was changed or closed"));
  }

  void succeed(Json result) {
    if (Rpc* rpc = settle()) rpc->send({{"id", id}, {"result", std::move(result)}});
  }
  void fail(const std::exception& error) {
    if (Rpc* rpc = settle()) rpc->send_error(id, error);
  }

  const Json id;

 private:
  Rpc* settle() {
    if (rpc_ != nullptr) std::erase(rpc_->pending_, this);
    return std::exchange(rpc_, nullptr);
  }

  Rpc* rpc_;
};

Rpc::Rpc(Send send) : send_(std::move(send)) {
  notifications_["$/cancelRequest"] = [this](const Json& params) {
    cancel([&](const Json& id) { return id == codec::find(params, "id"); });
  };
}

Rpc::~Rpc() { cancel_all(); }

void Rpc::receive(Frame frame) {
  try {
    if (frame.kind == Frame::Kind::BadHeader) {
      throw ProtocolError(ErrorCode::ParseError, "the header has no valid Content-Length");
    }
    if (frame.kind == Frame::Kind::TooLarge) {
      throw ProtocolError(ErrorCode::InvalidRequest,
                          fmt::format("the message is over {} MiB", kMaxMessageBytes >> 20U));
    }
    dispatch(parse_json(std::move(frame.body)));
  } catch (const std::exception& error) {
    send_error(nullptr, error);
  }
}

void Rpc::dispatch(const Json& message) {
  const Json& id = codec::find(message, "id");
  const Json& method = codec::find(message, "method");
  const Json& params = codec::find(message, "params");
  const bool has_id = id.is_string() || id.is_number();
  if (method.is_null() && (message.contains("result") || message.contains("error"))) {
    return handle_response(id, message);
  }
  if (!method.is_string() || (!has_id && !id.is_null())) {
    return send_error(has_id ? id : Json(),
                      ProtocolError(ErrorCode::InvalidRequest, "not a JSON-RPC message"));
  }
  const auto& name = method.get_ref<const std::string&>();
  if (has_id) return handle_request(id, name, params);

  const auto handler = notifications_.find(name);
  if (handler == notifications_.end()) return;
  try {
    admit(name);
    handler->second(params);
  } catch (const std::exception& error) {
    log_failure(name, error);
  }
}

void Rpc::handle_request(const Json& id, const std::string& method, const Json& params) {
  const auto pending = std::make_shared<Pending>(*this, id);
  try {
    admit(method);
    const auto handler = requests_.find(method);
    if (handler == requests_.end()) {
      throw ProtocolError(ErrorCode::MethodNotFound, "unknown method " + method);
    }
    handler->second(params, {[pending](Json result) { pending->succeed(std::move(result)); },
                             [pending](const std::exception& error) { pending->fail(error); }});
  } catch (const std::exception& error) {
    pending->fail(error);
  }
}

void Rpc::handle_response(const Json& id, const Json& message) {
  if (!id.is_number_integer()) return;
  const auto awaited = awaited_.extract(id.get<std::int64_t>());
  if (!awaited || !codec::find(message, "error").is_null()) return;
  try {
    awaited.mapped()(codec::find(message, "result"));
  } catch (const std::exception& error) {
    log_failure("the editor's response", error);
  }
}

void Rpc::cancel(const std::function<bool(const Json&)>& chosen) {
  for (Pending* pending : std::vector(pending_)) {
    if (chosen(pending->id)) pending->fail(ProtocolError(ErrorCode::RequestCancelled, "cancelled"));
  }
}

void Rpc::cancel_all() {
  cancel([](const Json& /*id*/) { return true; });
}

void Rpc::notify(std::string_view method, Json params) {
  send({{"method", method}, {"params", std::move(params)}});
}

void Rpc::request(std::string_view method, Json params,
                  std::function<void(const Json&)> on_result) {
  Json message{{"id", ++last_id_}, {"method", method}};
  if (!params.is_null()) message["params"] = std::move(params);
  if (on_result) awaited_[last_id_] = std::move(on_result);
  send(std::move(message));
}

void Rpc::send(Json message) {
  message["jsonrpc"] = "2.0";
  send_(frame(message.dump(-1, ' ', false, Json::error_handler_t::replace)));
}

void Rpc::send_error(const Json& id, const std::exception& error) {
  const auto* known = dynamic_cast<const ProtocolError*>(&error);
  const ErrorCode code = known != nullptr ? known->code : ErrorCode::RequestFailed;
  send({{"id", id}, {"error", {{"code", code}, {"message", error.what()}}}});
}

// A notification has no reply, so the log is where the protocol puts its errors.
void Rpc::log_failure(std::string_view what, const std::exception& error) {
  notify("window/logMessage",
         {{"type", 1}, {"message", fmt::format("Ignored {}: {}", what, error.what())}});
}

}  // namespace cognate::lsp
