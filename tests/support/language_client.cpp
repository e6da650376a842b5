#include "tests/support/language_client.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <stdexcept>

#include "analysis/workspace/disk.h"
#include "lsp/protocol/uri.h"

namespace cognate::tests {
namespace {

namespace fs = std::filesystem;

constexpr const char* kQuestion = "window/showMessageRequest";
constexpr int kPatienceMilliseconds = 60'000;

std::vector<std::string> messages_of(const Json& diagnostics, const std::string& code) {
  std::vector<std::string> messages;
  for (const Json& diagnostic : diagnostics) {
    if (diagnostic["code"] == code) messages.push_back(diagnostic["message"]);
  }
  return messages;
}

std::size_t find_in(std::string_view text, std::string_view part) {
  const std::size_t at = text.find(part);
  if (at == std::string_view::npos) throw std::invalid_argument("no " + std::string(part));
  return at;
}

}  // namespace

Ports::Ports() {
  fs::copy(COGNATE_SOURCE_DIR "/tests/editors/fixtures/ports", path(), fs::copy_options::recursive);
}

std::string Ports::replaced(std::string_view name, std::string_view from,
                            std::string_view to) const {
  std::string text = read(name);
  return text.replace(find_in(text, from), from.size(), to);
}

Json range_in(std::string_view text, std::string_view part) {
  const auto position = [&](std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    return Json{{"line", std::ranges::count(before, '\n')},
                {"character", offset - (before.rfind('\n') + 1)}};
  };
  const std::size_t begin = find_in(text, part);
  return {{"start", position(begin)}, {"end", position(begin + part.size())}};
}

LanguageClient::LanguageClient(std::vector<std::string> arguments, const fs::path& cache,
                               const std::vector<std::string>& launch) {
  arguments.insert(arguments.begin(), "serve");
  arguments.insert(arguments.begin(), launch.begin(), launch.end());
  arguments.insert(
      arguments.begin(),
      {"env", "XDG_CACHE_HOME=" + (cache.empty() ? own_cache_.path() : cache).string(), "env"});
  std::vector<char*> argv(arguments.size() + 1);
  std::ranges::transform(arguments, argv.begin(), [](std::string& word) { return word.data(); });
  std::array<int, 2> ends{};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  process_ = fork();
  if (process_ < 0) throw std::runtime_error("cannot start the server");
  if (process_ == 0) {
    dup2(ends[1], STDIN_FILENO);
    dup2(ends[1], STDOUT_FILENO);
    execvp(argv[0], argv.data());
    std::_Exit(127);
  }
  close(ends[1]);
  stream_ = ends[0];
}

LanguageClient::~LanguageClient() {
  if (process_ > 0) {
    kill(process_, SIGKILL);
    exit_status();
  }
  close(stream_);
}

void LanguageClient::send_bytes(std::string_view bytes) const {
  if (send(stream_, bytes.data(), bytes.size(), MSG_NOSIGNAL) != std::ssize(bytes)) {
    throw std::runtime_error("the server stopped reading");
  }
}

void LanguageClient::notify(const std::string& method, const Json& params) const {
  send_bytes(lsp::frame(Json{{"jsonrpc", "2.0"}, {"method", method}, {"params", params}}.dump()));
}

int LanguageClient::start(const std::string& method, const Json& params) {
  send_bytes(lsp::frame(
      Json{{"jsonrpc", "2.0"}, {"id", ++last_id_}, {"method", method}, {"params", params}}.dump()));
  return last_id_;
}

Json LanguageClient::take(const std::function<bool(const Json&)>& matches) {
  if (const auto found = std::ranges::find_if(unread_, matches); found != unread_.end()) {
    Json message = std::move(*found);
    unread_.erase(found);
    return message;
  }
  std::array<char, 65536> bytes{};
  while (true) {
    while (const auto frame = frames_.next()) {
      Json message = Json::parse(frame->body);
      if (message.contains("method") && message.contains("id") && message["method"] != kQuestion)
        answer(message, nullptr);
      if (matches(message)) return message;
      unread_.push_back(std::move(message));
    }
    pollfd readable{stream_, POLLIN, 0};
    const ssize_t size = poll(&readable, 1, kPatienceMilliseconds) > 0
                             ? read(stream_, bytes.data(), bytes.size())
                             : 0;
    if (size <= 0) throw std::runtime_error("the server sent only " + Json(unread_).dump(1));
    frames_.feed({bytes.data(), static_cast<std::size_t>(size)});
  }
}

Json LanguageClient::question() {
  return take([](const Json& message) { return message.value("method", "") == kQuestion; });
}

void LanguageClient::answer(const Json& request, const Json& result) const {
  send_bytes(
      lsp::frame(Json{{"jsonrpc", "2.0"}, {"id", request["id"]}, {"result", result}}.dump()));
}

Json LanguageClient::response(const Json& id) {
  return take(
      [&](const Json& message) { return !message.contains("method") && message["id"] == id; });
}

Json LanguageClient::receive(const std::string& method,
                             const std::function<bool(const Json&)>& matches) {
  return take([&](const Json& message) {
    return message.value("method", "") == method && (!matches || matches(message["params"]));
  })["params"];
}

void LanguageClient::hang_up() const { shutdown(stream_, SHUT_WR); }

int LanguageClient::exit_status() {
  int status = 0;
  waitpid(std::exchange(process_, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

Json LanguageClient::initialize(const fs::path& root, const Json& params) {
  root_ = root;
  Json all{{"rootUri", lsp::uri_of_path(root)}, {"capabilities", Json::object()}};
  all.update(params);
  // As nearly every editor does. A test may say null instead.
  all["capabilities"]["textDocument"]["codeAction"].emplace("codeActionLiteralSupport",
                                                            Json::object());
  Json result = request("initialize", all).at("result");
  notify("initialized", Json::object());
  return result;
}

std::string LanguageClient::uri(const std::string& name) const {
  return lsp::uri_of_path((root_ / name).lexically_normal());
}

void LanguageClient::open(const std::string& name) {
  open(name, workspace::read_bytes(root_ / name));
}

void LanguageClient::open(const std::string& name, const std::string& text) {
  notify("textDocument/didOpen",
         {{"textDocument", {{"uri", uri(name)}, {"version", ++versions_[name]}, {"text", text}}}});
}

void LanguageClient::change(const std::string& name, const Json& change) {
  notify("textDocument/didChange",
         {{"textDocument", {{"uri", uri(name)}, {"version", ++versions_[name]}}},
          {"contentChanges", Json::array({change})}});
}

Json LanguageClient::diagnostics(const std::string& name) {
  return request("textDocument/diagnostic", document(name)).at("result").at("items");
}

std::vector<std::string> LanguageClient::messages(const std::string& name,
                                                  const std::string& code) {
  return messages_of(diagnostics(name), code);
}

void LanguageClient::await(const std::string& name, const std::string& code,
                           const std::vector<std::string>& messages) {
  const auto about_file = [&](const Json& params) { return params["uri"] == uri(name); };
  Json latest;
  do {
    latest = receive("textDocument/publishDiagnostics", about_file);
  } while (messages_of(latest["diagnostics"], code) != messages);
}

Json LanguageClient::actions(const std::string& name, const Json& range) {
  Json some = all_actions(name, range);
  std::erase_if(some.get_ref<Json::array_t&>(), [](const Json& action) {
    return action["title"] == "Suggest a fix for this line";
  });
  return some;
}

Json LanguageClient::all_actions(const std::string& name, const Json& range) {
  Json params = document(name);
  params["range"] = range;
  return request("textDocument/codeAction", params).at("result");
}

}  // namespace cognate::tests
