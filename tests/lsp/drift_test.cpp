// The drift warning as the user types, and its code actions.
#include <gmock/gmock.h>

#include <random>

#include "tests/support/language_client.h"
#include "tests/support/program.h"

namespace cognate::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kPython = "python/ranges.py";
constexpr const char* kGo = "go/ranges.go";
constexpr const char* kBothStale = "Changed here, but not in cpp/ranges.cpp:9 or go/ranges.go:8";
constexpr const char* kLeftBehind = "Left behind by the change in python/ranges.py:6";
constexpr const char* kApplyToGo = "Apply this change to go/ranges.go:8";
constexpr const char* kResolving = R"({
  "textDocument": {"codeAction": {"dataSupport": true, "resolveSupport": {"properties": ["edit"]}}},
  "workspace": {"workspaceEdit": {"documentChanges": true}}})";

class ServerDrift : public testing::Test {
 protected:
  void start(const char* capabilities = "{}") {
    client.initialize(ports.path(), {{"capabilities", Json::parse(capabilities)}});
    client.open(kPython);
  }
  std::string fixed(const char* name) const { return ports.replaced(name, "] < key", "] <= key"); }
  void fix(const char* name) { client.set_text(name, fixed(name)); }
  std::vector<std::string> warnings() { return client.messages(kPython, "drift"); }
  // Null if it is not offered.
  Json action(const std::string& title) {
    warnings();
    for (const Json& each : client.actions(kPython, range_in(ports.read(kPython), "] < key"))) {
      if (each["title"] == title) return each;
    }
    return nullptr;
  }
  // The Go file after an edit within one of its lines.
  std::string go_after(const Json& edit) const {
    std::string text = ports.read(kGo);
    const std::size_t line = text.find("\t\tif sortedKeys");
    EXPECT_EQ(edit["range"]["start"]["line"], 7);
    const std::size_t begin = edit["range"]["start"]["character"];
    const std::size_t end = edit["range"]["end"]["character"];
    return text.replace(line + begin, end - begin, edit["newText"].get<std::string>());
  }

  Ports ports;
  LanguageClient client;
};

TEST_F(ServerDrift, WarnsOnTheChangedLineUntilTheEditIsUndone) {
  commit_all(ports.path());
  start();
  EXPECT_THAT(warnings(), IsEmpty());
  fix(kPython);
  ASSERT_THAT(warnings(), ElementsAre(kBothStale));
  for (const Json& diagnostic : client.diagnostics(kPython)) {
    if (diagnostic["code"] != "drift") continue;
    EXPECT_EQ(diagnostic["severity"], 2);
    EXPECT_EQ(diagnostic["range"]["start"]["line"],
              range_in(fixed(kPython), "<=")["start"]["line"]);
  }
  client.set_text(kPython, ports.read(kPython));
  EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(ServerDrift, OneActionAppliesAChangeToAllTwins) {
  start(kResolving);
  fix(kPython);
  const Json offer = action("Apply this change to all 2 twins");
  ASSERT_FALSE(offer.is_null());
  const Json changes =
      client.request("codeAction/resolve", offer)["result"]["edit"]["documentChanges"];
  ASSERT_EQ(changes.size(), 2U);
  EXPECT_THAT(changes[0]["textDocument"]["uri"].get<std::string>(), HasSubstr("ranges.cpp"));
  EXPECT_EQ(go_after(changes[1]["edits"][0]), fixed(kGo));
}

TEST_F(ServerDrift, IgnoresCommentsAndWaitsOutSyntaxErrors) {
  start();
  client.set_text(kPython, ports.replaced(kPython, "< key:", "<  key:  # why"));
  EXPECT_THAT(warnings(), IsEmpty());
  client.set_text(kPython, ports.replaced(kPython, "] < key", "] <= (key"));
  EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(ServerDrift, JudgesCodeThatTheGrammarMisreadsOnceItIsSaved) {
  constexpr const char* kCpp = "cpp/ranges.cpp";
  commit_all(ports.path());
  start();
  client.open(kCpp);
  const std::string text = ports.replaced(kCpp, "] < key", "] < key AND_ALSO(key > 0)");
  client.set_text(kCpp, text);
  EXPECT_THAT(client.messages(kCpp, "drift"), IsEmpty());
  ports.write(kCpp, text);
  while (client.messages(kCpp, "drift").empty()) client.receive("textDocument/publishDiagnostics");
  EXPECT_THAT(client.messages(kCpp, "drift"), ElementsAre(HasSubstr("python/ranges.py")));
}

TEST_F(ServerDrift, SaysWhyGitRefusesAndMeasuresFromTheTextFirstOpened) {
  commit_all(ports.path());
  run(ports.path(), {"git", "config", "core.repositoryFormatVersion", "99"});
  start();
  fix(kPython);
  EXPECT_THAT(warnings(), ElementsAre(kBothStale));
  const Json status = client.request("cognate/status")["result"];
  EXPECT_EQ(status["state"], "error");
  EXPECT_THAT(status["message"].get<std::string>(), HasSubstr("found 99"));
}

TEST_F(ServerDrift, ClearsAsTwinsFollowInBuffersOrOnDisk) {
  commit_all(ports.path());
  start();
  fix(kPython);
  client.open(kGo);
  fix(kGo);
  const std::vector<std::string> one_stale = {"Changed here, but not in cpp/ranges.cpp:9"};
  EXPECT_EQ(warnings(), one_stale);
  client.await(kPython, "drift", one_stale);
  ports.write("cpp/ranges.cpp", fixed("cpp/ranges.cpp"));
  client.await(kPython, "drift", {});
}

TEST_F(ServerDrift, MeasuresFromHeadSoItLastsUntilACommit) {
  commit_all(ports.path());
  run(ports.path(), {"git", "update-index", "--split-index"});
  ports.write(kPython, fixed(kPython));
  start();
  client.await(kPython, "drift", {kBothStale});
  commit_all(ports.path());
  client.await(kPython, "drift", {});
}

TEST_F(ServerDrift, SeesChangesThatGitWasToldToOverlook) {
  commit_all(ports.path());
  run(ports.path(), {"git", "update-index", "--assume-unchanged", kPython});
  run(ports.path(), {"git", "update-index", "--skip-worktree", kGo});
  EXPECT_EQ(run_cognate(ports.path(), {"drift"}).status, 0);
  ports.write(kPython, fixed(kPython));
  ports.write(kGo, fixed(kGo));
  EXPECT_EQ(run_cognate(ports.path(), {"drift"}).status, 1);
  start();
  client.await(kPython, "drift", {"Changed here, but not in cpp/ranges.cpp:9"});
}

TEST_F(ServerDrift, WithoutGitMeasuresFromTheTextFirstOpened) {
  start();
  const std::string text = fixed(kPython);
  client.set_text(kPython, text);
  ports.write(kPython, text);
  client.notify("textDocument/didClose", client.document(kPython));
  client.open(kPython);
  EXPECT_THAT(warnings(), ElementsAre(kBothStale));
}

TEST_F(ServerDrift, FollowsAFileThatWasRenamed) {
  commit_all(ports.path());
  const std::string text = fixed(kPython);
  run(ports.path(), {"git", "mv", kPython, "python/search.py"});
  client.initialize(ports.path());
  client.open("python/search.py", text);
  EXPECT_THAT(client.messages("python/search.py", "drift"), ElementsAre(kBothStale));
}

TEST_F(ServerDrift, FollowingARenameInAnotherFileIsNoChange) {
  ports.write("python/sizes.py", "def count(keys):\n    return len(keys)\n");
  ports.write(kPython, ports.replaced(kPython, "len(sorted_keys)", "count(sorted_keys)"));
  commit_all(ports.path());
  start();
  client.set_text(kPython, ports.replaced(kPython, "count(", "tally("));
  const std::vector<std::string> alone = warnings();
  ASSERT_THAT(alone, testing::SizeIs(1));

  const std::string renamed = ports.replaced("python/sizes.py", "count", "tally");
  client.open("python/sizes.py", renamed);
  EXPECT_THAT(warnings(), IsEmpty());
  client.notify("textDocument/didClose", client.document("python/sizes.py"));
  EXPECT_EQ(warnings(), alone);
  ports.write("python/sizes.py", renamed);
  while (!warnings().empty()) client.receive("textDocument/publishDiagnostics");
}

TEST_F(ServerDrift, JumpsToTheMatchingLineAndAppliesTheChange) {
  start();
  fix(kPython);
  EXPECT_EQ(action("Go to go/ranges.go:8")["command"]["arguments"][0]["range"]["start"]["line"], 7);
  EXPECT_EQ(go_after(action(kApplyToGo).at("edit").at("changes").at(client.uri(kGo)).at(0)),
            fixed(kGo));
}

TEST_F(ServerDrift, ResolvesTheEditForTheTwinsVersion) {
  start(kResolving);
  client.open(kGo);
  fix(kPython);
  const Json offered = action(kApplyToGo);
  EXPECT_FALSE(offered.contains("edit"));
  const Json change =
      client.request("codeAction/resolve", offered).at("result").at("edit")["documentChanges"][0];
  EXPECT_EQ(change["textDocument"], Json({{"uri", client.uri(kGo)}, {"version", 1}}));
  EXPECT_EQ(go_after(change["edits"][0]), fixed(kGo));
}

TEST_F(ServerDrift, RefusesAnEditWhoseTwinHasMovedSince) {
  start(kResolving);
  fix(kPython);
  const Json offered = action(kApplyToGo);
  ports.write(kGo, "\n" + ports.read(kGo));
  const Json response = client.request("codeAction/resolve", offered);
  EXPECT_THAT(response.at("error")["message"].get<std::string>(), HasSubstr("has changed"));
}

TEST_F(ServerDrift, OffersOnlyTheJumpIntoABufferThatIsOutOfSync) {
  start();
  client.open(kGo);
  const Json far{{"line", 999}, {"character", 0}};
  client.change(kGo, {{"range", {{"start", far}, {"end", far}}}, {"text", "x"}});
  fix(kPython);
  EXPECT_NE(action("Go to go/ranges.go:8"), nullptr);
  EXPECT_EQ(action(kApplyToGo), nullptr);
}

TEST_F(ServerDrift, AnIntendedDifferenceIsQuietHereAndInTheCommand) {
  commit_all(ports.path());
  ports.write(kPython, fixed(kPython));
  EXPECT_EQ(run_cognate(ports.path(), {"drift"}).status, 1);
  start();
  client.await(kPython, "drift", {kBothStale});
  const Json actions = client.actions(kPython, range_in(ports.read(kPython), "<= key"));
  ASSERT_EQ(actions.back()["title"], "Mark this difference as intended");
  EXPECT_TRUE(
      client.request("workspace/executeCommand", actions.back()["command"]).contains("result"));
  client.await(kPython, "drift", {});
  EXPECT_EQ(run_cognate(ports.path(), {"drift"}).status, 0);
}

TEST_F(ServerDrift, WarnsOnBothSidesWithNoFileOpen) {
  commit_all(ports.path());
  ports.write(kPython, fixed(kPython));
  client.initialize(ports.path());
  client.await(kPython, "drift", {kBothStale});
  client.await(kGo, "stale", {kLeftBehind});
  ports.write(kGo, fixed(kGo));
  client.await(kGo, "stale", {});
  client.await("cpp/ranges.cpp", "stale",
               {"Left behind by the change in go/ranges.go:8 and python/ranges.py:6"});
  commit_all(ports.path());
  client.await("cpp/ranges.cpp", "stale", {});
}

TEST_F(ServerDrift, ClosingAFileKeepsWhatWasSavedAndDropsTheRest) {
  commit_all(ports.path());
  start(
      R"({"textDocument": {"diagnostic": {}}, "workspace": {"diagnostics": {"refreshSupport": true}}})");
  const std::string text = fixed(kPython);
  client.set_text(kPython, text);
  client.await(kGo, "stale", {kLeftBehind});
  client.notify("textDocument/didClose", client.document(kPython));
  client.await(kGo, "stale", {});
  client.await(kPython, "drift", {});

  ports.write(kPython, text);
  client.await(kPython, "drift", {kBothStale});
  // What is pulled from now on must not stand beside what was pushed.
  client.open(kPython);
  client.await(kPython, "drift", {});
  EXPECT_THAT(warnings(), ElementsAre(kBothStale));
}

TEST_F(ServerDrift, TheStaleTwinOffersTheChangeAndClearsAsItFollows) {
  commit_all(ports.path());
  ports.write(kPython, fixed(kPython));
  client.initialize(ports.path());
  client.await(kGo, "stale", {kLeftBehind});
  client.open(kGo);
  EXPECT_THAT(client.messages(kGo, "stale"), ElementsAre(kLeftBehind));
  const Json apply = client.actions(kGo, range_in(ports.read(kGo), "] < key")).at(1);
  EXPECT_EQ(apply["title"], "Apply the change from python/ranges.py:6");
  EXPECT_EQ(go_after(apply["edit"]["changes"][client.uri(kGo)].at(0)), fixed(kGo));

  client.set_text(kGo, "\n\n" + ports.read(kGo));
  EXPECT_EQ(client.diagnostics(kGo).at(1)["range"]["start"]["line"], 9);
  fix(kGo);
  while (!client.messages(kGo, "stale").empty()) client.receive("textDocument/publishDiagnostics");
}

TEST_F(ServerDrift, UnderlinesEveryChangedLineAndNoOther) {
  struct Change {
    const char* from;
    const char* to;
    int line;
  };
  constexpr std::array<Change, 4> kChanges{{{"low = 0", "low = 1", 1},
                                            {"low < high", "low <= high", 3},
                                            {"middle + 1", "middle", 6},
                                            {"return low", "return high", 9}}};
  start();
  std::mt19937 random(7);
  for (int round = 0; round < 8; ++round) {
    std::string text = ports.read(kPython);
    std::set<int> changed;
    for (const auto& [from, to, line] : kChanges) {
      if (random() % 2 == 0) continue;
      text.replace(text.find(from), std::string_view(from).size(), to);
      changed.insert(line);
    }
    client.set_text(kPython, text);
    std::set<int> underlined;
    for (const Json& each : client.diagnostics(kPython)) {
      for (int line = each["range"]["start"]["line"];
           each["code"] == "drift" && line <= each["range"]["end"]["line"]; ++line)
        underlined.insert(line);
    }
    EXPECT_EQ(underlined, changed) << text;
  }
}

TEST_F(ServerDrift, ADebtStaysOnTheTwinUntilItIsPaid) {
  commit_all(ports.path());
  ports.write(kPython, fixed(kPython));
  ASSERT_EQ(run_cognate(ports.path(), {"drift", "--later", "--reason=after the release"}).status,
            0);
  commit_all(ports.path());
  start();
  client.open(kGo);
  EXPECT_THAT(
      client.messages(kGo, "debt"),
      ElementsAre("Still to be ported: the change in python/ranges.py:1; after the release"));
  fix(kGo);
  EXPECT_THAT(client.messages(kGo, "debt"), IsEmpty());
}

TEST_F(ServerDrift, AnEditorWithoutActionLiteralsGetsCommands) {
  start(
      R"({"textDocument": {"codeAction": {"codeActionLiteralSupport": null}}, "workspace": {"applyEdit": true}})");
  fix(kPython);
  const Json apply = action(kApplyToGo);
  for (const Json& each : client.all_actions(kPython, range_in(fixed(kPython), "<=")))
    EXPECT_TRUE(each["command"].is_string()) << each;
  client.request("workspace/executeCommand", apply);
  EXPECT_EQ(
      go_after(client.receive("workspace/applyEdit")["edit"]["changes"][client.uri(kGo)].at(0)),
      fixed(kGo));
}

TEST_F(ServerDrift, ListsWhatEachPortLacks) {
  start();
  client.set_text(kPython,
                  ports.read(kPython) + "\n\ndef greet(name):\n    print('Hello', name)\n");
  const Json ports_of_file = client.request("cognate/coverage", client.document(kPython))["result"];
  ASSERT_EQ(ports_of_file.size(), 2U);
  EXPECT_EQ(ports_of_file[0]["ported"], 2);
  EXPECT_EQ(ports_of_file[0]["total"], 3);
  EXPECT_EQ(ports_of_file[0]["missing"].at(0)["name"], "greet");
}

}  // namespace
}  // namespace cognate::tests
