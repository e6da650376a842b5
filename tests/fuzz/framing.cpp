// Any bytes give the same LSP messages, however they are cut into chunks.
#include "lsp/transport/framing.h"

#include <vector>

#include "tests/fuzz/target.h"

namespace cognate::tests {
namespace {

std::vector<std::string> messages_in(std::string_view input, std::size_t chunk) {
  lsp::FrameReader reader;
  std::vector<std::string> messages;
  for (std::size_t at = 0; at < input.size(); at += chunk) {
    reader.feed(input.substr(at, chunk));
    while (const auto frame = reader.next()) {
      if (frame->kind == lsp::Frame::Kind::Message) messages.push_back(frame->body);
    }
  }
  return messages;
}

}  // namespace

void fuzz(std::string_view input) {
  require(messages_in(input, input.size()) == messages_in(input, 1 + (input.size() % 13)));
  require(messages_in(lsp::frame(input), 64) == std::vector{std::string(input)});
}

}  // namespace cognate::tests
