// Patches as an editor sees them.
#include <gmock/gmock.h>

#include "support/text.h"
#include "tests/support/language_client.h"

namespace cognate::tests {
namespace {

using testing::HasSubstr;

constexpr const char* kMisspelt =
    "int twice(int amount) {\n  int doubled = amount * 2;\n  return dubled;\n}\n";
constexpr const char* kMended = "Change to `return doubled;` (compiles, not tested)";

Json titled(const Json& actions, const std::string& title) {
  for (const Json& action : actions) {
    if (action["title"].get<std::string>().starts_with(title)) return action;
  }
  return nullptr;
}

// Answers the menu with its first entry, and returns that entry's title.
std::string pick_first(LanguageClient& client, const std::function<void()>& meanwhile = [] {}) {
  const Json menu = client.question();
  meanwhile();
  client.answer(menu, menu["params"]["actions"][0]);
  return menu["params"]["actions"][0]["title"];
}

TEST(ServerFixes, MendAnotherServersDiagnosticInAnUnsavedBuffer) {
  const Folder folder{{"a.c", ""}};
  LanguageClient client;
  client.initialize(folder.path(), Json::parse(R"({"capabilities": {"textDocument": {"codeAction":
      {"dataSupport": true, "resolveSupport": {"properties": ["edit"]}}}}})"));
  client.open("a.c", kMisspelt);
  Json params = client.document("a.c");
  params["range"] = range_in(kMisspelt, "dubled");
  params["context"] = {{"triggerKind", 2},
                       {"diagnostics",
                        {{{"range", params["range"]},
                          {"source", "clang"},
                          {"code", 7},
                          {"message", "undeclared"}}}}};
  const auto actions = [&] {
    return client.request("textDocument/codeAction", params).at("result");
  };
  EXPECT_EQ(titled(actions(), "Change to"), nullptr) << "a moving cursor runs no model";

  params["context"]["triggerKind"] = 1;
  const Json action = titled(actions(), "Change to");
  EXPECT_EQ(action["title"], kMended);
  EXPECT_FALSE(action.contains("isPreferred"));
  EXPECT_THAT(client.request("codeAction/resolve", action)["result"]["edit"].dump(),
              HasSubstr("  return doubled;\\n"));
  client.set_text("a.c", std::string("\n") + kMisspelt);
  EXPECT_THAT(client.request("codeAction/resolve", action)["error"]["message"].dump(),
              HasSubstr("has changed"));
}

TEST(ServerFixes, AreAppliedOnlyWhenPickedAndStillCurrent) {
  const Folder folder{{"a.c", kMisspelt}};
  LanguageClient client;
  client.initialize(folder.path());
  client.open("a.c");
  EXPECT_EQ(titled(client.all_actions("a.c", range_in(kMisspelt + std::string("x"), "x")),
                   "Suggest a fix"),
            nullptr);
  const Json command =
      titled(client.all_actions("a.c", range_in(kMisspelt, "dubled")), "Suggest a fix")["command"];
  client.request("workspace/executeCommand", command);
  EXPECT_EQ(pick_first(client), kMended);
  EXPECT_THAT(client.receive("workspace/applyEdit").dump(), HasSubstr("return doubled;"));

  client.request("workspace/executeCommand", command);
  pick_first(client, [&] { client.set_text("a.c", "\n"); });
  EXPECT_THAT(client.receive("window/showMessage")["message"].dump(), HasSubstr("was dropped"));
}

TEST(ServerFixes, MendALineOutsideEveryFunction) {
  const std::string code = "// Sizes.\nenum { kRows = 4 };\nint cells[kRow];\n";
  const Folder folder{{"a.c", code}};
  LanguageClient client;
  client.initialize(folder.path());
  client.open("a.c");
  const auto offer_at = [&](const char* part) {
    return titled(client.all_actions("a.c", range_in(code, part)), "Suggest a fix");
  };
  EXPECT_EQ(offer_at("Sizes"), nullptr);
  client.request("workspace/executeCommand", offer_at("cells")["command"]);
  pick_first(client);
  EXPECT_THAT(client.receive("workspace/applyEdit").dump(), HasSubstr("int cells[kRows];"));
}

TEST(ServerFixes, RunTheEditorsTestCommandAndPreferWhatPasses) {
  const Folder folder{{"a.c", ""}};
  LanguageClient client;
  client.initialize(
      folder.path(),
      {{"initializationOptions", {{"fix", {{"testCommand", "grep -q 'return doubled;' a.c"}}}}}});
  client.open("a.c", kMisspelt);
  const auto actions = [&] { return client.all_actions("a.c", range_in(kMisspelt, "dubled")); };
  client.request("workspace/executeCommand", titled(actions(), "Find a fix")["command"]);
  const Json menu = client.question()["params"];
  EXPECT_EQ(menu["actions"][0]["title"], "Change to `return doubled;` (passes the tests)");
  EXPECT_EQ(menu["cognateLate"], true);
  EXPECT_EQ(titled(actions(), "Change to")["isPreferred"], true);
  EXPECT_EQ(folder.read("a.c"), "");
}

TEST(ServerFixes, WaitAmongTheLinesActionsWhenTheUserHasMovedOn) {
  const Folder folder{{"a.c", kMisspelt}};
  LanguageClient client;
  client.initialize(
      folder.path(),
      {{"initializationOptions", {{"fix", {{"testCommand", "grep -q 'return doubled;' a.c"}}}}}});
  client.open("a.c");
  const auto actions = [&](const char* part) {
    return client.all_actions("a.c", range_in(kMisspelt, part));
  };
  const auto await_patches = [&](const char* action, const char* part) {
    const Json command = titled(actions(part), action)["command"];
    Json opened = client.document("b.c");
    opened["textDocument"].update({{"version", 1}, {"text", ""}});
    // In one write, so that the other file is opened before the search can end.
    client.send_bytes(
        lsp::frame(Json{{"id", action}, {"method", "workspace/executeCommand"}, {"params", command}}
                       .dump()) +
        lsp::frame(Json{{"method", "textDocument/didOpen"}, {"params", opened}}.dump()));
    client.receive("window/showMessage",
                   [](const Json& params) { return contains(params.dump(), "They wait"); });
  };
  await_patches("Find a fix", "dubled");
  await_patches("Suggest a fix", "amount * 2");
  EXPECT_EQ(titled(actions("dubled"), "Change to")["title"],
            "Change to `return doubled;` (passes the tests)");
  for (const Json& message : client.unread())
    EXPECT_NE(message.value("method", ""), "window/showMessageRequest");
}

TEST(ServerFixes, OnALongLineDifferInTheirFirstWords) {
  const std::string code =
      "def total(first_amount, second_amount, third_amount, rate):\n    return round(first_amount "
      "* rate, 2) + round(second_amount * rate, 2) + round(thrd_amount * rate, 2)\n";
  const Folder folder{{"a.py", code}};
  LanguageClient client;
  client.initialize(folder.path());
  client.open("a.py");
  client.request(
      "workspace/executeCommand",
      titled(client.all_actions("a.py", range_in(code, "thrd")), "Suggest a fix")["command"]);
  const Json choices = client.question()["params"]["actions"];
  ASSERT_GT(choices.size(), 3U);
  std::set<std::string> starts;
  for (const Json& choice : choices)
    starts.insert(choice["title"].get<std::string>().substr(0, 60));
  EXPECT_EQ(starts.size(), choices.size()) << choices.dump(1);
  const auto best = std::ranges::find_if(choices, [](const Json& each) {
    return contains(each["title"].dump(), "round(third_amount * rate");
  });
  ASSERT_NE(best, choices.end()) << choices.dump(1);
  const Json& mended = (*best)["cognatePatch"];
  EXPECT_EQ(mended["replaced"]["range"], range_in(code, "thrd_amount")) << choices.dump(1);
  EXPECT_EQ(mended["replacement"], "third_amount");
}

TEST(ServerFixes, ShowASearchsProgressUntilItIsCancelledOrTheFileIsEdited) {
  const Folder folder{{"a.c", kMisspelt}};
  LanguageClient client;
  client.initialize(folder.path(),
                    Json::parse(R"({"capabilities": {"window": {"workDoneProgress": true}},
      "initializationOptions": {"fix": {"testCommand": "cat a.c; sleep 100"}}})"));
  client.open("a.c");
  const auto action = [&](const char* title) {
    return titled(client.all_actions("a.c", range_in(kMisspelt, "dubled")), title);
  };
  const auto progress = [&](const char* kind) {
    return client.receive("$/progress", [&](const Json& params) {
      return contains(params["token"].dump(), "tests") && params["value"]["kind"] == kind;
    });
  };
  const std::vector<std::function<void(const Json&)>> ways{
      [&](const Json& token) {
        client.notify("window/workDoneProgress/cancel", {{"token", token}});
      },
      [&](const Json&) {
        client.request("workspace/executeCommand", action("Stop trying")["command"]);
      },
      [&](const Json&) { client.set_text("a.c", kMisspelt); }};
  for (const auto& stop : ways) {
    client.request("workspace/executeCommand", action("Find a fix")["command"]);
    const Json begun = progress("begin");
    EXPECT_EQ(begun["value"]["cancellable"], true);
    stop(begun["token"]);
    EXPECT_EQ(progress("end")["token"], begun["token"]);
    EXPECT_EQ(action("Stop trying"), nullptr);
  }
}

TEST(ServerFixes, ShowWhatAMistypedTestCommandSaid) {
  for (const auto& [command, output] :
       {std::pair("grpe doubled a.c", "grpe"), {"grep doubled b.c", "b.c"}}) {
    const Folder folder{{"a.c", kMisspelt}};
    LanguageClient client;
    client.initialize(folder.path(),
                      {{"initializationOptions", {{"fix", {{"testCommand", command}}}}}});
    client.open("a.c");
    client.request(
        "workspace/executeCommand",
        titled(client.all_actions("a.c", range_in(kMisspelt, "dubled")), "Find a fix")["command"]);
    const Json warning = client.receive("window/showMessage",
                                        [](const Json& params) { return params["type"] == 2; });
    EXPECT_THAT(warning["message"].get<std::string>().substr(0, 120), HasSubstr(output));
  }
}

}  // namespace
}  // namespace cognate::tests
