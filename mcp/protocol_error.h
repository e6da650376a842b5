// A request that is answered with a JSON-RPC error.
#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>

#include "report/json.h"

namespace cognate::mcp {

using report::Json;

enum class ErrorCode : std::int16_t {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  UnsupportedVersion = -32022,
};

struct ProtocolError : std::runtime_error {
  ProtocolError(ErrorCode code, const std::string& message, Json data = nullptr)
      : std::runtime_error(message), code(code), data(std::make_shared<Json>(std::move(data))) {}

  ErrorCode code;
  std::shared_ptr<const Json> data;  // shared, so that copying an exception cannot throw
};

}  // namespace cognate::mcp
