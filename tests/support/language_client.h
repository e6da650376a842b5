// Plays the editor against a real `cognate serve`. Waiting for what never comes throws.
#pragma once

#include <sys/types.h>

#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "lsp/transport/framing.h"
#include "tests/support/folder.h"

namespace cognate::tests {

using Json = nlohmann::json;

// Two functions, each in cpp/ranges.cpp, go/ranges.go and python/ranges.py.
class Ports : public Folder {
 public:
  Ports();

  // The file's text with the first `from` replaced.
  std::string replaced(std::string_view name, std::string_view from, std::string_view to) const;
};

// Where `part` first stands in ASCII text, as an LSP range.
Json range_in(std::string_view text, std::string_view part);

class LanguageClient {
 public:
  // `launch` is what `env` takes: options, variables, and last the program.
  explicit LanguageClient(std::vector<std::string> arguments = {},
                          const std::filesystem::path& cache = {},
                          const std::vector<std::string>& launch = {COGNATE_PROGRAM});
  LanguageClient(const LanguageClient&) = delete;
  ~LanguageClient();

  pid_t process() const { return process_; }
  void send_bytes(std::string_view bytes) const;
  void notify(const std::string& method, const Json& params = nullptr) const;
  // Returns the request's id.
  int start(const std::string& method, const Json& params = nullptr);
  // The whole response, with its `result` or `error`.
  Json response(const Json& id);
  Json request(const std::string& method, const Json& params = nullptr) {
    return response(start(method, params));
  }
  // Takes the first matching notification or request of the server, and returns its parameters.
  Json receive(const std::string& method, const std::function<bool(const Json&)>& matches = {});
  // The whole of the next menu, which is the only request that is not answered with null at once.
  Json question();
  void answer(const Json& request, const Json& result) const;
  // What has arrived and has not been taken.
  const std::deque<Json>& unread() const { return unread_; }
  void hang_up() const;
  int exit_status();

  // Later names of files are relative to `root`. `params` adds to the request's. Returns the
  // result.
  Json initialize(const std::filesystem::path& root, const Json& params = Json::object());
  std::string uri(const std::string& name) const;
  Json document(const std::string& name) const { return {{"textDocument", {{"uri", uri(name)}}}}; }
  void open(const std::string& name);
  void open(const std::string& name, const std::string& text);
  void change(const std::string& name, const Json& change);
  void set_text(const std::string& name, const std::string& text) {
    change(name, {{"text", text}});
  }

  // Pulled, so they are those of the latest edit.
  Json diagnostics(const std::string& name);
  std::vector<std::string> messages(const std::string& name, const std::string& code);
  // Waits until pushed diagnostics of that code have these messages.
  void await(const std::string& name, const std::string& code,
             const std::vector<std::string>& messages);
  Json all_actions(const std::string& name, const Json& range);
  // Without the offer of a fix, which every line of a function gets.
  Json actions(const std::string& name, const Json& range);

 private:
  Json take(const std::function<bool(const Json&)>& matches);

  Folder own_cache_;
  pid_t process_ = 0;
  int stream_ = -1;
  int last_id_ = 0;
  lsp::FrameReader frames_;
  std::deque<Json> unread_;
  std::filesystem::path root_;
  std::map<std::string, int> versions_;
};

}  // namespace cognate::tests
