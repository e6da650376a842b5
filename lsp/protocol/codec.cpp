#include "lsp/protocol/codec.h"

#include <fmt/format.h>
#include <simdutf.h>

#include <algorithm>
#include <charconv>

namespace cognate::lsp {
namespace {

// Copying and printing JSON recurse, and no message comes near this depth.
constexpr int kMaxDepth = 200;

void replace_invalid_bytes(std::string& text) {
  for (std::size_t at = 0; at < text.size();) {
    const auto result = simdutf::validate_utf8_with_errors(text.data() + at, text.size() - at);
    if (result.error == simdutf::SUCCESS) return;
    at += result.count;
    text[at] = '?';
  }
}

void replace_lone_surrogates(std::string& text) {
  constexpr std::size_t kEscapeSize = 6;
  constexpr unsigned kHigh = 0xD800;
  constexpr unsigned kLow = 0xDC00;
  const auto half_at = [&](std::size_t at) {
    const std::string_view escape = std::string_view(text).substr(at, kEscapeSize);
    unsigned unit = 0;
    if (escape.starts_with("\\u")) std::from_chars(escape.begin() + 2, escape.end(), unit, 16);
    return unit & 0xFC00U;
  };
  for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
    const unsigned half = half_at(at);
    if (half == kHigh && half_at(at + kEscapeSize) == kLow) {
      at += kEscapeSize;
    } else if (half == kHigh || half == kLow) {
      text.replace(at, kEscapeSize, "\\u003f");
    }
  }
}

std::string_view take_step(std::string_view& path) {
  const std::string_view step = path.substr(0, path.find('/'));
  path.remove_prefix(std::min(step.size() + 1, path.size()));
  return step;
}

}  // namespace

Json parse_json(std::string text) {
  replace_invalid_bytes(text);
  replace_lone_surrogates(text);
  try {
    return Json::parse(text, [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
      if (depth > kMaxDepth) throw ProtocolError(ErrorCode::ParseError, "JSON is nested too deep");
      return true;
    });
  } catch (const Json::exception&) {
    throw ProtocolError(ErrorCode::ParseError, "the message is not valid JSON");
  }
}

namespace codec {

const Json& find(const Json& object, std::string_view path) {
  static const Json missing;
  const Json* at = &object;
  while (!path.empty()) {
    const auto child = at->find(take_step(path));
    if (child == at->end()) return missing;
    at = &*child;
  }
  return *at;
}

Json& make(Json& object, std::string_view path) {
  Json* at = &object;
  while (!path.empty()) at = &(*at)[take_step(path)];
  return *at;
}

void expect(bool holds, std::string_view name, std::string_view what) {
  if (!holds)
    throw ProtocolError(ErrorCode::InvalidParams, fmt::format("{} must be {}", name, what));
}

}  // namespace codec
}  // namespace cognate::lsp
