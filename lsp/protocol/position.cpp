#include "lsp/protocol/position.h"

#include <fmt/format.h>
#include <algorithm>
#include <bit>

namespace cognate::lsp {
namespace {

struct Character {
  std::uint32_t bytes = 1;
  std::uint32_t units = 1;
};

Character first_character(std::string_view text, Encoding encoding) {
  const auto leading_ones = [](char byte) -> std::uint32_t {
    return std::countl_one(static_cast<unsigned char>(byte));
  };
  const std::uint32_t bytes = leading_ones(text.front());
  if (bytes < 2 || bytes > 4 || bytes > text.size() ||
      !std::ranges::all_of(text.substr(1, bytes - 1),
                           [&](char byte) { return leading_ones(byte) == 1; })) {
    return {};
  }
  if (encoding == Encoding::Utf8) return {bytes, bytes};
  return {bytes, bytes == 4 ? 2U : 1U};
}

}  // namespace

Position position_of(const syntax::Source& source, std::uint32_t offset, Encoding encoding) {
  const std::uint32_t number = source.line_of(offset);
  const syntax::Span line = source.line(number);
  Position position{.line = number - 1};
  for (std::uint32_t at = line.begin; at < std::min(offset, line.end);) {
    const Character character = first_character(source.text({at, line.end}), encoding);
    at += character.bytes;
    position.character += character.units;
  }
  return position;
}

Range range_of(const syntax::Source& source, syntax::Span span, Encoding encoding) {
  return {position_of(source, span.begin, encoding), position_of(source, span.end, encoding)};
}

std::uint32_t offset_of(const syntax::Source& source, Position position, Encoding encoding) {
  const syntax::Span line = source.line(position.line + 1);
  std::uint32_t at = line.begin;
  for (std::uint32_t units = 0; at < line.end;) {
    const Character character = first_character(source.text({at, line.end}), encoding);
    units += character.units;
    if (units > position.character) break;
    at += character.bytes;
  }
  return at;
}

std::string with_change(const syntax::Source& source, const TextChange& change, Encoding encoding) {
  if (!change.range) return change.text;
  const auto [start, end] = *change.range;
  if (end < start || start.line > source.line_count()) {
    throw ProtocolError(ErrorCode::InvalidParams,
                        fmt::format("the range {}:{} to {}:{} is not in the document", start.line,
                                    start.character, end.line, end.character));
  }
  const std::uint32_t begin = offset_of(source, start, encoding);
  std::string text = source.text();
  text.replace(begin, offset_of(source, end, encoding) - begin, change.text);
  return text;
}

}  // namespace cognate::lsp
