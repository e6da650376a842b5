#include "analysis/syntax/source.h"

#include <simdutf.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "support/error.h"

namespace cognate::syntax {

std::string decode(std::string bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) return bytes.substr(3);
  const bool little_endian = bytes.starts_with("\xFF\xFE");
  if (!little_endian && !bytes.starts_with("\xFE\xFF")) return bytes;

  std::u16string units((bytes.size() / 2) - 1, u'\0');
  std::memcpy(units.data(), bytes.data() + 2, units.size() * 2);
  std::string text(units.size() * 3, '\0');
  const std::size_t length =
      little_endian ? simdutf::convert_utf16le_to_utf8(units.data(), units.size(), text.data())
                    : simdutf::convert_utf16be_to_utf8(units.data(), units.size(), text.data());
  if (bytes.size() % 2 != 0 || (length == 0 && !units.empty())) throw Error("invalid UTF-16");
  return text.substr(0, length);
}

std::string encode_like(std::string_view original, std::string_view text) {
  if (original.starts_with("\xEF\xBB\xBF")) return std::string(original.substr(0, 3)).append(text);
  const bool little_endian = original.starts_with("\xFF\xFE");
  if (!little_endian && !original.starts_with("\xFE\xFF")) return std::string(text);

  std::u16string units(text.size(), u'\0');
  const std::size_t length =
      little_endian ? simdutf::convert_utf8_to_utf16le(text.data(), text.size(), units.data())
                    : simdutf::convert_utf8_to_utf16be(text.data(), text.size(), units.data());
  if (length == 0 && !text.empty()) throw Error("the new text cannot be written as UTF-16");
  return std::string(original.substr(0, 2))
      .append(reinterpret_cast<const char*>(units.data()), length * 2);
}

Source::Source(std::string text) : text_(std::move(text)), line_starts_{0} {
  // strcspn reads many bytes at a time. It also stops at a NUL, which ends no line.
  for (std::uint32_t at = 0; at < text_.size(); ++at) {
    at += std::strcspn(&text_[at], "\r\n");
    if (text_[at] == '\n' || (text_[at] == '\r' && text_[at + 1] != '\n')) {
      line_starts_.push_back(at + 1);
    }
  }
  line_starts_.shrink_to_fit();
}

std::uint32_t Source::line_count() const {
  const auto starts = static_cast<std::uint32_t>(line_starts_.size());
  return line_starts_.back() == text_.size() ? starts - 1 : starts;
}

std::uint32_t Source::line_of(std::uint32_t offset) const {
  return static_cast<std::uint32_t>(std::ranges::upper_bound(line_starts_, offset) -
                                    line_starts_.begin());
}

Span Source::line(std::uint32_t number) const {
  const auto size = static_cast<std::uint32_t>(text_.size());
  if (number == 0 || number > line_starts_.size()) return {size, size};
  Span span{line_starts_[number - 1], number < line_starts_.size() ? line_starts_[number] : size};
  while (span.end > span.begin && (text_[span.end - 1] == '\n' || text_[span.end - 1] == '\r')) {
    --span.end;
  }
  return span;
}

}  // namespace cognate::syntax
