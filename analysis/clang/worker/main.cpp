// The Clang worker: answers questions about one file, on the socket that is its standard input.
#include <llvm/Support/thread.h>

#include <cstdlib>

#include "analysis/clang/messages.h"
#include "analysis/clang/worker/standard_library.h"
#include "analysis/clang/worker/unit.h"
#include "support/error.h"
#include "support/platform/channel.h"
#include "support/platform/own_process.h"

namespace cognate::compiler {
namespace {

using nlohmann::json;
using platform::Channel;

constexpr unsigned kStackBytes = 8U << 20U;
constexpr std::size_t kMaxMemoryBytes = std::size_t{4} << 30U;

json answer(Unit& unit, Question question, const json& argument) {
  switch (question) {
    case Question::Open:
      return unit.open(argument.get<Opening>());
    case Question::Errors:
      return unit.errors(argument.get<std::string>());
    case Question::Names:
      return unit.names_at(argument.get<Cursor>());
    case Question::References:
      return unit.references();
    case Question::Diagnose:
      return unit.diagnose(argument.get<std::string>());
    case Question::Header:
      return header_of(argument.get<std::string>(), unit.is_cpp());
    case Question::Headers:
      return standard_headers(unit.is_cpp());
  }
  throw Error("the Clang worker is of another version");
}

void serve() {
  const Channel channel{.socket = platform::kStandardInput};
  Unit unit;
  try {
    while (true) {
      const json request = read_message([&](std::size_t count) { return channel.receive(count); });
      try {
        channel.send(framed(json::array({"", answer(unit, request[0], request[1])})));
      } catch (const Error& error) {
        channel.send(framed(json::array({error.what(), nullptr})));
      }
    }
  } catch (const Channel::Broken&) {
    std::_Exit(0);
  }
}

}  // namespace
}  // namespace cognate::compiler

int main() {
  using namespace cognate::compiler;
  cognate::platform::limit_memory(kMaxMemoryBytes);
  llvm::thread(std::optional(kStackBytes), serve).detach();
  // The socket closes when the program dies, however busy Clang is. A parent-death signal would
  // come as soon as the thread that started the worker ended.
  Channel{.socket = cognate::platform::kStandardInput}.await_close();
  std::_Exit(0);
}
