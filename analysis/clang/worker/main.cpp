// The Clang worker: answers questions about one file, on the socket that is its standard input.
#include <llvm/Support/thread.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>

#include "analysis/clang/channel.h"
#include "analysis/clang/messages.h"
#include "analysis/clang/worker/unit.h"
#include "support/error.h"

namespace cognate::compiler {
namespace {

using nlohmann::json;

constexpr unsigned kStackBytes = 8U << 20U;
constexpr rlim_t kMaxMemoryBytes = rlim_t{4} << 30U;

void lower_limit(int resource, rlim_t most) {
  const rlimit limit{most, most};
  setrlimit(resource, &limit);
}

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
  }
  throw Error("the Clang worker is of another version");
}

void serve() {
  const Channel channel{.socket = STDIN_FILENO};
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
  lower_limit(RLIMIT_CORE, 0);
  lower_limit(RLIMIT_DATA, kMaxMemoryBytes);
  llvm::thread(std::optional(kStackBytes), serve).detach();
  // The socket closes when the program dies, however busy Clang is. A parent-death signal would
  // come as soon as the thread that started the worker ended.
  pollfd program{.fd = STDIN_FILENO, .events = POLLRDHUP};
  while (poll(&program, 1, -1) <= 0) {
  }
  std::_Exit(0);
}
