#include "analysis/clang/compiler.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "analysis/clang/messages.h"
#include "analysis/context.h"
#include "analysis/syntax/parser.h"
#include "analysis/syntax/traits.h"
#include "analysis/workspace/disk.h"
#include "support/error.h"
#include "support/platform/channel.h"
#include "support/platform/library.h"

namespace cognate::compiler {
namespace {

using nlohmann::json;
using platform::Channel;

constexpr int kMaxFailedOpenings = 2;

bool is_cpp(const std::filesystem::path& path, const std::string& text) {
  const auto dialect = syntax::dialect_of(path);
  if (!dialect || !traits_of(dialect->language).hooks.clang) {
    throw Error(fmt::format("{} is neither C nor C++", workspace::display_path(path)));
  }
  const auto language =
      dialect->shared_header ? syntax::parse(text, *dialect).language : dialect->language;
  return language != base_language(language);
}

std::vector<Problem> with_lines(std::vector<Problem> problems, std::string_view text) {
  if (problems.empty()) return problems;
  const syntax::Source source{std::string(text)};
  for (Problem& problem : problems) {
    problem.line = std::min(source.line_of(problem.offset), source.line_count());
  }
  return problems;
}

}  // namespace

std::filesystem::path worker_path() {
  return own_variable("COGNATE_CLANG_WORKER",
                      (platform::install_prefix() / "libexec" / "cognate-clang").c_str());
}

struct Compiler::State {
  // Runs `talk` on the worker's channel, and gives the worker up if that breaks.
  template <typename Talk>
  auto converse(Talk talk) {
    const auto deadline = std::chrono::steady_clock::now() + limits.deadline;
    try {
      return talk(Channel{.socket = worker->socket(), .deadline = deadline, .stop = limits.stop});
    } catch (const Channel::Broken& broken) {
      worker.reset();
      is_opening = false;
      if (broken.cause == Channel::Break::Stopped) throw Cancelled();
      if (!opened) ++failed_openings;
      const std::string file = workspace::display_path(opening.path);
      if (broken.cause == Channel::Break::Closed) throw Error("Clang crashed on " + file);
      throw Error(fmt::format("Clang took over {:g} s on {}",
                              std::chrono::duration<double>(limits.deadline).count(), file));
    }
  }

  void send(Question question, const json& argument) {
    converse([&](const Channel& channel) { channel.send(framed({question, argument})); });
  }

  json receive() {
    json reply = converse([](const Channel& channel) {
      return read_message([&](std::size_t count) { return channel.receive(count); });
    });
    is_opening = false;
    if (const std::string failure = reply[0]; !failure.empty()) throw Error(failure);
    return std::move(reply[1]);
  }

  void begin_opening() {
    if (failed_openings >= kMaxFailedOpenings) {
      throw Error(fmt::format("Clang failed twice on {}; it is set aside until it changes",
                              workspace::display_path(opening.path)));
    }
    opened.reset();
    if (!worker) worker.emplace(worker_path(), limits.environment);
    send(Question::Open, opening);
    is_opening = true;
  }

  const Opened& finish_opening() {
    if (worker && opened) return *opened;
    if (!is_opening) begin_opening();
    opened = receive().get<Opened>();
    opened->errors = with_lines(std::move(opened->errors), opening.text);
    return *opened;
  }

  json ask(Question question, const json& argument) {
    finish_opening();
    send(question, argument);
    return receive();
  }

  Opening opening;
  Limits limits;
  std::optional<platform::WorkerProcess> worker;
  std::optional<Opened> opened;
  bool is_opening = false;  // the worker owes the reply to an Open
  int failed_openings = 0;
};

Compiler::Compiler(const std::filesystem::path& path, std::string text, Buffers others,
                   Limits limits)
    : state_(std::make_unique<State>()) {
  state_->opening.path = workspace::normal_path(path);
  state_->limits = std::move(limits);
  update(std::move(text), std::move(others));
}

Compiler::Compiler(Compiler&&) noexcept = default;
Compiler& Compiler::operator=(Compiler&&) noexcept = default;
Compiler::~Compiler() = default;

void Compiler::update(std::string text, Buffers others) {
  Opening& opening = state_->opening;
  std::map<std::string, std::string> texts;
  for (auto& [path, other] : others) texts[workspace::normal_path(path)] = std::move(other);
  texts.erase(opening.path);
  if (text != opening.text || texts != opening.others) state_->failed_openings = 0;
  opening.is_cpp = is_cpp(opening.path, text);
  // A worker that is still busy with the older text may be hanging on it.
  if (std::exchange(state_->is_opening, false)) state_->worker.reset();
  opening.text = std::move(text);
  opening.others = std::move(texts);
  state_->begin_opening();
}

const std::string& Compiler::warning() { return state_->finish_opening().warning; }

const std::vector<Problem>& Compiler::errors() { return state_->finish_opening().errors; }

std::vector<Problem> Compiler::errors(std::string_view text) {
  if (text == state_->opening.text) return errors();
  return with_lines(state_->ask(Question::Errors, text), text);
}

std::vector<Diagnosis> Compiler::diagnose(std::string_view text) {
  return state_->ask(Question::Diagnose, text);
}

std::string Compiler::header_of(std::string_view name) {
  return state_->ask(Question::Header, name);
}

std::vector<std::string> Compiler::standard_headers() {
  return state_->ask(Question::Headers, nullptr);
}

Scope Compiler::names_at(std::uint32_t offset) {
  const syntax::Source source(state_->opening.text);
  offset = std::min<std::size_t>(offset, source.text().size());
  const std::uint32_t line = source.line_of(offset);
  return state_->ask(Question::Names, Cursor{line, offset - source.line(line).begin + 1});
}

std::vector<Reference> Compiler::references() { return state_->ask(Question::References, nullptr); }

}  // namespace cognate::compiler
