// The server's life, alone and as a daemon, and what bad input does to it.
#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "tests/support/language_client.h"
#include "tests/support/program.h"

namespace cognate::tests {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::SizeIs;

int error_of(const Json& response) { return response.at("error").at("code"); }

void wait_until(const std::function<bool()>& holds) {
  for (int tries = 0; tries < 3000 && !holds(); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  ASSERT_TRUE(holds());
}

TEST(Server, FollowsTheLifecycle) {
  const Folder folder;
  LanguageClient client;
  EXPECT_EQ(error_of(client.request("shutdown")), -32002);
  EXPECT_EQ(client.initialize(folder.path())["capabilities"]["positionEncoding"], "utf-16");
  EXPECT_EQ(error_of(client.request("initialize", Json::object())), -32600);
  EXPECT_EQ(client.request("shutdown").at("result"), nullptr);
  EXPECT_EQ(error_of(client.request("cognate/status")), -32600);
  client.notify("exit");
  EXPECT_EQ(client.exit_status(), 0);
}

TEST(Server, ExitsWhenItsEditorHangsUp) {
  const Ports ports;
  LanguageClient client;
  client.initialize(ports.path());
  client.hang_up();
  EXPECT_EQ(client.exit_status(), 1);
}

TEST(Server, ExitsWhenItsEditorDies) {
  const Folder folder;
  auto editor = std::make_unique<LanguageClient>();
  LanguageClient client;
  client.initialize(folder.path(), {{"processId", editor->process()}});
  client.request("cognate/status");
  editor.reset();
  EXPECT_EQ(client.exit_status(), 1);
}

TEST(Server, AnswersBadMessagesAndGoesOn) {
  const Ports ports;
  LanguageClient client;
  client.initialize(ports.path());
  client.open("go/ranges.go");
  const std::vector<std::pair<std::string, int>> cases = {
      {lsp::frame("{\"id\":"), -32700},
      {lsp::frame(std::string(100'000, '[')), -32700},
      {"Content-Length: many\r\n\r\n{}", -32700},
      {lsp::frame("[1]"), -32600},
      {lsp::frame(R"({"id":[],"method":"shutdown"})"), -32600},
      {lsp::frame(std::string(lsp::kMaxMessageBytes + 1, ' ')), -32600}};
  for (const auto& [bytes, code] : cases) {
    client.send_bytes(bytes);
    EXPECT_EQ(error_of(client.response(nullptr)), code) << bytes.substr(0, 60);
  }
  EXPECT_EQ(error_of(client.request("no/such")), -32601);
  client.notify("no/such");

  Json hover = client.document("go/ranges.go");
  hover["position"] = {{"line", -1}, {"character", 0}};
  const Json refusal = client.request("textDocument/hover", hover);
  EXPECT_EQ(error_of(refusal), -32602);
  EXPECT_THAT(refusal["error"]["message"].get<std::string>(), HasSubstr("line"));
  EXPECT_EQ(error_of(client.request("textDocument/codeLens", client.document("shut.go"))), -32602);
  EXPECT_EQ(error_of(client.request("workspace/executeCommand", {{"command", "rm"}})), -32602);

  const Json far{{"line", 999}, {"character", 0}};
  client.change("go/ranges.go", {{"range", {{"start", far}, {"end", far}}}, {"text", "}"}});
  EXPECT_THAT(client.receive("window/logMessage")["message"].get<std::string>(),
              HasSubstr("not in the document"));
  EXPECT_THAT(client.messages("go/ranges.go", "twin"), SizeIs(2));
}

TEST(Server, KeepsPositionsPastTextThatJsonForbids) {
  const Ports ports;
  LanguageClient client;
  client.initialize(ports.path());
  const std::string text = ports.replaced("go/ranges.go", "func Find", "/*@@*/func Find");
  Json params = client.document("go/ranges.go");
  params["textDocument"].update({{"version", 1}, {"text", text}});
  std::string message = Json{{"method", "textDocument/didOpen"}, {"params", params}}.dump();
  client.send_bytes(lsp::frame(message.replace(message.find("@@"), 2, "\\ud83d\xE9")));
  EXPECT_EQ(client.diagnostics("go/ranges.go").at(0)["range"], range_in(text, "FindInsertSlot"));
}

TEST(Server, RepliesOnceToACancelledRequest) {
  const Ports ports;
  LanguageClient client;
  client.initialize(ports.path());
  client.open("go/ranges.go");
  // In one write, so that the cancellation arrives before the edit is reviewed.
  Json edit = client.document("go/ranges.go");
  edit["textDocument"]["version"] = 2;
  edit["contentChanges"] = Json::array();
  const auto framed = [](const Json& message) { return lsp::frame(message.dump()); };
  client.send_bytes(framed({{"method", "textDocument/didChange"}, {"params", edit}}) +
                    framed({{"id", "a"}, {"method", "textDocument/codeLens"}, {"params", edit}}) +
                    framed({{"method", "$/cancelRequest"}, {"params", {{"id", "a"}}}}));
  EXPECT_EQ(error_of(client.response("a")), -32800);
  client.diagnostics("go/ranges.go");
  for (const Json& message : client.unread()) EXPECT_TRUE(message.contains("method")) << message;
}

TEST(Server, LeavesAUsableCacheWhenKilled) {
  const Ports ports;
  const Folder cache;
  Json first;
  for (int round = 0; round < 6; ++round) {
    LanguageClient client({}, cache.path());
    client.initialize(ports.path());
    client.open("go/ranges.go");
    if (round % 2 == 0) {
      std::this_thread::sleep_for(std::chrono::milliseconds(round * 5));
      continue;
    }
    if (round == 1) first = client.diagnostics("go/ranges.go");
    EXPECT_EQ(client.diagnostics("go/ranges.go"), first);
  }
  EXPECT_THAT(first, SizeIs(2));
  EXPECT_TRUE(fs::exists(cache / "cognate/index.sqlite"));
}

TEST(Daemon, GivesEachEditorItsOwnBuffersAndExitsWhenIdle) {
  const Ports ports;
  const Folder folder;
  const fs::path socket = folder / "socket";
  const std::vector<std::string> connect = {"--connect", socket, "--idle-timeout", "1"};
  {
    LanguageClient one(connect, folder.path());
    LanguageClient two(connect, folder.path());
    for (LanguageClient* client : {&one, &two}) {
      client->initialize(ports.path());
      client->open("python/ranges.py");
      client->open("go/ranges.go");
    }
    EXPECT_EQ(fs::status(socket).permissions(), fs::perms::owner_read | fs::perms::owner_write);
    one.set_text("go/ranges.go", "\n" + ports.read("go/ranges.go"));
    EXPECT_THAT(one.messages("python/ranges.py", "twin").at(0), HasSubstr("go/ranges.go:4"));
    EXPECT_THAT(two.messages("python/ranges.py", "twin").at(0), HasSubstr("go/ranges.go:3"));

    one.request("shutdown");
    one.notify("exit");
    EXPECT_EQ(one.exit_status(), 0);
    EXPECT_THAT(two.messages("go/ranges.go", "twin"), SizeIs(2));
  }
  wait_until([&] { return !fs::exists(socket); });
}

TEST(Daemon, ReplacesADeadDaemonButNotALiveOne) {
  const Folder folder;
  const fs::path socket = folder / "socket";
  {
    const LanguageClient daemon({"--socket", socket});
    wait_until([&] { return fs::exists(socket); });
    const Outcome second = run_cognate(folder.path(), {"serve", "--socket", socket});
    EXPECT_EQ(second.status, 2);
    EXPECT_THAT(second.err, HasSubstr("already listens"));
  }
  ASSERT_TRUE(fs::exists(socket));
  LanguageClient client({"--connect", socket, "--idle-timeout", "1"});
  EXPECT_EQ(client.initialize(folder.path())["serverInfo"]["name"], "cognate");
}

TEST(Daemon, RefusesPathsThatCannotBeItsSocket) {
  const Folder folder{{"notes.txt", "mine"}};
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"notes.txt", "not a socket"}, {std::string(200, 'x'), "longer"}, {"no/dir", "No such"}};
  for (const auto& [path, cause] : cases) {
    for (const char* option : {"--socket", "--connect"}) {
      const Outcome outcome = run_cognate(folder.path(), {"serve", option, path});
      EXPECT_EQ(outcome.status, 2);
      EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
  }
  EXPECT_EQ(folder.read("notes.txt"), "mine");
}

TEST(Server, StartsDespiteMistypedSettingsAndNamesEach) {
  const Ports ports;
  LanguageClient client;
  const Json result = client.initialize(ports.path(), Json::parse(R"({
    "capabilities": {"general": {"positionEncodings": ["utf-8", "utf-16"]}},
    "initializationOptions": {"codeLens": "no", "diagnostics": {"drift": "wraning", "twin": "error"}}})"));
  EXPECT_EQ(result["capabilities"]["positionEncoding"], "utf-16");
  EXPECT_THAT(result["capabilities"]["codeActionProvider"]["codeActionKinds"], SizeIs(3));
  for (const char* culprit : {"codeLens", "wraning"})
    EXPECT_THAT(client.receive("window/showMessage").dump(), HasSubstr(culprit));
  client.open("go/ranges.go");
  EXPECT_EQ(client.diagnostics("go/ranges.go").at(0)["severity"], 1);
}

}  // namespace
}  // namespace cognate::tests
