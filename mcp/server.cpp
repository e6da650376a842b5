#include "mcp/server.h"

#include <algorithm>
#include <array>
#include <istream>
#include <limits>
#include <ostream>

#include "mcp/tools.h"
#include "support/text.h"

namespace cognate::mcp {
namespace {

// Newest first. Only the first has no `initialize`.
constexpr std::array<std::string_view, 5> kVersions{"2026-07-28", "2025-11-25", "2025-06-18",
                                                    "2025-03-26", "2024-11-05"};
constexpr std::size_t kMostRequestBytes = 1U << 20U;
// Copying or printing JSON recurses.
constexpr int kMostDepth = 64;

constexpr std::string_view kInstructions =
    "Cognate knows which functions are twins across this project's ports. After changing one port, "
    "call `port`, apply its edits, finish what it leaves, and call `drift` until it finds nothing. "
    "Before writing a new function, call `exists`. No tool writes a file.";

Json server_info() { return {{"name", "cognate"}, {"version", COGNATE_VERSION}}; }
Json capabilities() { return {{"tools", Json::object()}}; }

std::string one_line(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

bool is_known(const Json& version) {
  return version.is_string() && std::ranges::count(kVersions, version.get<std::string>()) > 0;
}

Json initialize(const Json& params) {
  const Json asked = params.value("protocolVersion", Json());
  return {
      {"protocolVersion", is_known(asked) && asked != kVersions[0] ? asked : Json(kVersions[1])},
      {"capabilities", capabilities()},
      {"serverInfo", server_info()},
      {"instructions", kInstructions}};
}

Json call_tool(const Json& params, Tools& tools) {
  const auto content = [](const std::string& text) {
    return Json::array({{{"type", "text"}, {"text", text}}});
  };
  const std::string name = params.at("name");
  try {
    return {{"content",
             content(one_line(tools.call(name, params.value("arguments", Json::object()))))}};
  } catch (const ProtocolError&) {
    throw;
  } catch (const std::exception& failure) {
    // An agent can read this and try otherwise.
    return {{"content", content(failure.what())}, {"isError", true}};
  }
}

Json result_of(const std::string& method, const Json& params, Tools& tools) {
  if (method == "initialize") return initialize(params);
  if (method == "ping") return Json::object();

  const Json version = params.value("_meta", Json::object())
                           .value("io.modelcontextprotocol/protocolVersion", Json());
  if (!version.is_null() && !is_known(version)) {
    throw ProtocolError(ErrorCode::UnsupportedVersion, "unsupported protocol version",
                        {{"supported", kVersions}, {"requested", version}});
  }
  Json result;
  if (method == "server/discover") {
    result = {{"supportedVersions", kVersions},
              {"capabilities", capabilities()},
              {"instructions", kInstructions}};
  } else if (method == "tools/list") {
    result = {{"tools", Tools::descriptions()}};
  } else if (method == "tools/call") {
    result = call_tool(params, tools);
  } else {
    throw ProtocolError(ErrorCode::MethodNotFound, "unknown method " + method);
  }
  if (version != kVersions[0]) return result;
  if (method != "tools/call") result.update({{"ttlMs", 0}, {"cacheScope", "public"}});
  result.update({{"resultType", "complete"},
                 {"_meta", {{"io.modelcontextprotocol/serverInfo", server_info()}}}});
  return result;
}

Json failure(const Json& id, const ProtocolError& error) {
  Json details = {{"code", error.code}, {"message", error.what()}};
  if (!error.data->is_null()) details["data"] = *error.data;
  return {{"jsonrpc", "2.0"}, {"id", id}, {"error", std::move(details)}};
}

Json parse(std::string_view line) {
  const auto limit_depth = [](int depth, Json::parse_event_t, const Json&) {
    if (depth > kMostDepth) throw ProtocolError(ErrorCode::InvalidRequest, "nested too deeply");
    return true;
  };
  Json message = Json::parse(line, limit_depth, /*allow_exceptions=*/false);
  if (message.is_discarded()) throw ProtocolError(ErrorCode::ParseError, "not JSON");
  return message;
}

// Null for a notification or a response.
Json reply_to(std::string_view line, Tools& tools) {
  Json id;
  try {
    const Json message = parse(line);
    if (message.is_object()) {
      if (message.contains("result") || message.contains("error")) return nullptr;
      if (const Json given = message.value("id", Json());
          given.is_string() || given.is_number_integer())
        id = given;
    }
    if (!message.is_object() || message.value("jsonrpc", Json()) != "2.0" ||
        !message.value("method", Json()).is_string() || (id.is_null() && message.contains("id")))
      throw ProtocolError(ErrorCode::InvalidRequest, "not a JSON-RPC 2.0 request");
    if (id.is_null()) return nullptr;
    Json result = result_of(message["method"], message.value("params", Json::object()), tools);
    return {{"jsonrpc", "2.0"}, {"id", id}, {"result", std::move(result)}};
  } catch (const ProtocolError& error) {
    return failure(id, error);
  } catch (const Json::exception& error) {
    return failure(id, {ErrorCode::InvalidParams, error.what()});
  }
}

}  // namespace

void serve(std::istream& input, std::ostream& output, const Context& context) {
  Tools tools(context);
  std::string buffer(kMostRequestBytes + 1, '\0');
  while (output && input.peek() != std::istream::traits_type::eof()) {
    Json reply;
    if (input.getline(buffer.data(), std::ssize(buffer))) {
      const std::string_view line(buffer.data(), input.gcount() - (input.eof() ? 0 : 1));
      if (!trim(line).empty()) reply = reply_to(line, tools);
    } else {
      input.clear();
      input.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
      reply = failure(nullptr, {ErrorCode::InvalidRequest, "the request is larger than 1 MiB"});
    }
    if (!reply.is_null()) output << one_line(reply) << '\n' << std::flush;
  }
}

}  // namespace cognate::mcp
