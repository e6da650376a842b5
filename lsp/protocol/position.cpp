#include "lsp/protocol/position.h"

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

}  // namespace cognate::lsp
