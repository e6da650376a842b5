#include "lsp/transport/framing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

namespace cognate::lsp {
namespace {

constexpr std::string_view kLengthField = "content-length:";
constexpr std::string_view kHeaderEnd = "\r\n\r\n";
constexpr std::size_t kMaxHeaderBytes = 4096;

std::size_t find_length_field(std::string_view text) {
  const auto found = std::ranges::search(text, kLengthField, {},
                                         [](unsigned char letter) { return std::tolower(letter); });
  return found.empty() ? std::string_view::npos : found.begin() - text.begin();
}

std::optional<std::size_t> content_length(std::string_view header) {
  const std::size_t field = find_length_field(header);
  if (field == std::string_view::npos) return std::nullopt;
  std::string_view value = header.substr(field + kLengthField.size());
  value = value.substr(0, value.find('\r'));
  value.remove_prefix(std::min(value.find_first_not_of(' '), value.size()));
  std::size_t length = 0;
  const auto [end, error] = std::from_chars(value.begin(), value.end(), length);
  if (error != std::errc() || end != value.end()) return std::nullopt;
  return length;
}

}  // namespace

std::string frame(std::string_view body) {
  return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

void FrameReader::feed(std::string_view bytes) {
  if (read_ > 0) buffer_ = std::string(unread());
  read_ = 0;
  buffer_ += bytes;
}

bool FrameReader::find_next_header() {
  const std::size_t field = find_length_field(unread());
  lost_ = field == std::string_view::npos;
  // The end of the buffer may hold the first half of the field's name.
  read_ += lost_ ? unread().size() - std::min(unread().size(), kLengthField.size()) : field;
  return !lost_;
}

std::optional<Frame> FrameReader::next() {
  const std::size_t discarded = std::min(to_discard_, unread().size());
  read_ += discarded;
  to_discard_ -= discarded;
  if (lost_ && !find_next_header()) return std::nullopt;

  const std::string_view start = unread().substr(0, kMaxHeaderBytes);
  const std::size_t header_size = start.find(kHeaderEnd);
  const bool complete = header_size != std::string_view::npos;
  if (!complete && start.size() < kMaxHeaderBytes) return std::nullopt;
  const auto length = complete ? content_length(start.substr(0, header_size)) : std::nullopt;
  if (!length) {
    read_ += complete ? header_size : 1;
    lost_ = true;
    return Frame{Frame::Kind::BadHeader};
  }

  const std::size_t body_start = header_size + kHeaderEnd.size();
  if (*length > kMaxMessageBytes) {
    read_ += body_start;
    to_discard_ = *length;
    return Frame{Frame::Kind::TooLarge};
  }
  if (unread().size() < body_start + *length) return std::nullopt;
  Frame message{Frame::Kind::Message, std::string(unread().substr(body_start, *length))};
  read_ += body_start + *length;
  return message;
}

}  // namespace cognate::lsp
