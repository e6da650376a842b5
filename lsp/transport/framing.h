// Splits a byte stream into LSP messages. After bad input it finds the next message by itself.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace cognate::lsp {

inline constexpr std::size_t kMaxMessageBytes = std::size_t{64} << 20U;

std::string frame(std::string_view body);

struct Frame {
  enum class Kind { Message, BadHeader, TooLarge };

  Kind kind = Kind::Message;
  std::string body;

  bool operator==(const Frame&) const = default;
};

class FrameReader {
 public:
  void feed(std::string_view bytes);
  // A message that is too large is reported from its header, and its body is never stored.
  std::optional<Frame> next();

 private:
  std::string_view unread() const { return std::string_view(buffer_).substr(read_); }
  bool find_next_header();

  std::string buffer_;
  std::size_t read_ = 0;
  std::size_t to_discard_ = 0;
  bool lost_ = false;
};

}  // namespace cognate::lsp
