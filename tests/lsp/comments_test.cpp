// Comments as an editor asks for them.
#include <gmock/gmock.h>

#include "tests/support/http_server.h"
#include "tests/support/language_client.h"

namespace cognate::tests {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

const std::string kTank =
    "public class Tank {\n  /** The fuel in litres. */\n  int level;\n  public int getLevel() {\n  "
    "  return level;\n  }\n}\n";

const Json kCapable = Json::parse(R"({"capabilities": {"textDocument": {
  "codeAction": {"dataSupport": true, "resolveSupport": {"properties": ["edit"]}},
  "completion": {"completionItem": {"snippetSupport": true}}}}})");

std::vector<std::string> titles_of(const Json& actions) {
  std::vector<std::string> titles;
  for (const Json& action : actions) titles.push_back(action.at("title"));
  return titles;
}

// The cursor is where `|` is.
Json completions(LanguageClient& client, const std::string& name, std::string text) {
  Json params = client.document(name);
  params["position"] = range_in(text, "|")["start"];
  client.open(name, text.erase(text.find('|'), 1));
  return client.request("textDocument/completion", params).at("result");
}

TEST(ServerComments, AreOfferedForAMethodItsClassAndTheFile) {
  const Folder folder{{"Tank.java", kTank}};
  LanguageClient client;
  client.initialize(folder.path(), kCapable);
  client.open("Tank.java");
  const Json actions = client.actions("Tank.java", range_in(kTank, "return"));
  ASSERT_THAT(titles_of(actions),
              ElementsAre("Write a comment for getLevel", "Write a comment for class Tank",
                          "Write comments for this file"));
  const auto edits = [&](const Json& action) {
    return client.request("codeAction/resolve",
                          action)["result"]["edit"]["changes"][client.uri("Tank.java")];
  };
  EXPECT_THAT(edits(actions[0]).at(0)["newText"].get<std::string>(),
              StartsWith("  /**\n   * Returns the fuel in litres."));
  EXPECT_EQ(edits(actions[2]).size(), 1U);

  Json moved = client.document("Tank.java");
  moved["range"] = range_in(kTank, "return");
  moved["context"]["triggerKind"] = 2;
  EXPECT_THAT(client.request("textDocument/codeAction", moved).at("result"), testing::IsEmpty());
  client.set_text("Tank.java", "\n" + kTank);
  EXPECT_THAT(
      client.request("codeAction/resolve", actions[0])["error"]["message"].get<std::string>(),
      HasSubstr("has changed"));
}

TEST(ServerComments, AreAppliedByCommandWhereActionsCannotBeResolved) {
  const Folder folder{{"Tank.java", kTank}};
  LanguageClient client;
  client.initialize(folder.path(),
                    Json::parse(R"({"capabilities": {"workspace": {"applyEdit": true}}})"));
  client.open("Tank.java");
  client.request("workspace/executeCommand",
                 client.actions("Tank.java", range_in(kTank, "class")).at(0)["command"]);
  EXPECT_EQ(client.receive("workspace/applyEdit")["edit"]["changes"][client.uri("Tank.java")].at(
                0)["newText"],
            "/** A tank. */\n");
}

TEST(ServerComments, ShowAClassesPrototypeOnHover) {
  const Folder folder{{"Tank.java", kTank}};
  LanguageClient client;
  client.initialize(folder.path(), kCapable);
  client.open("Tank.java");
  Json params = client.document("Tank.java");
  params["position"] = range_in(kTank, "Tank")["start"];
  EXPECT_THAT(client.request("textDocument/hover", params)["result"]["contents"]["value"]
                  .get<std::string>(),
              StartsWith("Prototype: entity"));
}

TEST(ServerComments, AskAServerOnlyIfTheEditorStartedWithIt) {
  for (const bool at_start : {true, false}) {
    const HttpServer server(
        [](const HttpServer::Request&) { return chat_reply("Reads the gauge of this tank."); });
    const Json settings{{"model", {{"url", server.url() + "#any"}}}};
    const Folder folder{{"Tank.java", kTank}};
    LanguageClient client;
    Json start = kCapable;
    if (at_start) start["initializationOptions"] = settings;
    client.initialize(folder.path(), start);
    client.notify("workspace/didChangeConfiguration", {{"settings", {{"cognate", settings}}}});
    client.open("Tank.java");
    const Json edit = client
                          .request("codeAction/resolve",
                                   client.actions("Tank.java", range_in(kTank, "return")).at(0))
                          .at("result");
    EXPECT_EQ(edit.dump().find("gauge") != std::string::npos, at_start);
    EXPECT_EQ(server.requests().size(), at_start ? 1U : 0U);
  }
}

TEST(ServerComments, FollowAParameterThatIsRenamedInTheBuffer) {
  const auto code = [](const std::string& name) {
    return "/**\n * @param delay Mine.\n */\nvoid wait(int " + name + ") { sleep(" + name +
           "); }\n";
  };
  const Folder folder;
  LanguageClient client;
  client.initialize(folder.path(), kCapable);
  client.open("a.c", code("delay"));
  client.set_text("a.c", code("seconds"));
  const Json action = client.actions("a.c", range_in(code("seconds"), "wait")).at(0);
  EXPECT_EQ(action["title"], "Mend the comment of wait");
  EXPECT_EQ(
      client.request("codeAction/resolve", action)["result"]["edit"]["changes"][client.uri("a.c")]
          .at(0)["newText"],
      "/**\n * @param seconds Mine.\n */\n");
}

TEST(ServerComments, CompleteAnOpeningMarkWithTabStops) {
  const Folder folder;
  LanguageClient client;
  client.initialize(folder.path(), kCapable);
  const auto text = [&](const std::string& name, const std::string& code) {
    return completions(client, name, code).at(0)["textEdit"]["newText"].get<std::string>();
  };
  EXPECT_THAT(text("a.js", "  /**| */\n  function parse($text) { go(); }\n"),
              AllOf(StartsWith("/**\n * ${1:Parses"), HasSubstr(" * @param \\$text - ${")));
  EXPECT_THAT(text("a.java", "class A {\n/**|\nint getSum() { return a + b; }\n/** Next. */\n}\n"),
              HasSubstr("@return ${"));
  EXPECT_THAT(text("a.py", "def parse(text):\n    \"\"\"|\n"),
              AllOf(StartsWith("\"\"\"${1:Parse"), testing::EndsWith("}\n\"\"\"")));
  for (const char* code :
       {"def f():\n  \"\"\"Mine.\n  \"\"\"|\n", "x = \"\"\"|\n", "def f():\n  go()\n  \"\"\"|\n"}) {
    EXPECT_THAT(completions(client, "b.py", code), testing::IsEmpty()) << code;
  }
}

TEST(ServerComments, LeaveAnEmptyLineOfTheUsersOwnCommentAlone) {
  const Folder folder;
  LanguageClient client;
  client.initialize(folder.path(), kCapable);
  for (const auto& [name, mark, code] : {std::tuple<const char*, std::string, const char*>(
                                             "a.go", "//", "func ParseText(text string) {}\n"),
                                         {"a.rs", "///", "pub fn parse_text(text: &str) {}\n"}}) {
    EXPECT_EQ(completions(client, name, mark + "|\n" + code).at(0)["preselect"], true);
    EXPECT_THAT(completions(client, name, mark + " Mine.\n" + mark + "|\n" + code),
                testing::IsEmpty());
  }
}

}  // namespace
}  // namespace cognate::tests
