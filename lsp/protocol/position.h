// Byte offsets to and from an editor's lines and characters. A byte that is not UTF-8 counts as
// one character, as it does in an editor that reads the file as Latin-1.
#pragma once

#include <cstdint>

#include "analysis/syntax/source.h"
#include "lsp/protocol/types.h"

namespace cognate::lsp {

enum class Encoding : std::uint8_t { Utf16, Utf8 };

Position position_of(const syntax::Source& source, std::uint32_t offset, Encoding encoding);
Range range_of(const syntax::Source& source, syntax::Span span, Encoding encoding);

// As the protocol says, a position past the end of its line or of the text means that end.
std::uint32_t offset_of(const syntax::Source& source, Position position, Encoding encoding);

// Throws ProtocolError if the change lies outside the text.
std::string with_change(const syntax::Source& source, const TextChange& change, Encoding encoding);

}  // namespace cognate::lsp
