// A file's text and its lines. Source is bytes: nothing here needs valid UTF-8.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cognate::syntax {

// Bytes [begin, end) of a source.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool operator==(const Span&) const = default;
};

// The text in a file's bytes: a byte-order mark is dropped, and a UTF-16 one selects conversion
// to UTF-8. Throws Error for broken UTF-16.
std::string decode(std::string bytes);
// The bytes for edited text, with the byte-order mark and encoding that `original` bytes have.
std::string encode_like(std::string_view original, std::string_view text);

// Lines start at 1, and end with LF, CRLF or CR.
class Source {
 public:
  explicit Source(std::string text = {});

  const std::string& text() const { return text_; }
  std::string_view text(Span span) const {
    return std::string_view(text_).substr(span.begin, span.end - span.begin);
  }

  // The empty line after a final line end is not counted.
  std::uint32_t line_count() const;
  std::uint32_t line_of(std::uint32_t offset) const;
  std::uint32_t last_line_of(Span span) const {
    return line_of(span.end > span.begin ? span.end - 1 : span.end);
  }
  // Without its line end. Lines past the last are empty, at the end of the text.
  Span line(std::uint32_t number) const;

 private:
  std::string text_;
  std::vector<std::uint32_t> line_starts_;
};

}  // namespace cognate::syntax
