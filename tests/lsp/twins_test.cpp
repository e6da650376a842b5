// Twins and copies as an editor sees them.
#include <gmock/gmock.h>

#include "tests/support/language_client.h"
#include "tests/support/program.h"

namespace cognate::tests {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

constexpr const char* kPython = "python/ranges.py";
constexpr const char* kGo = "go/ranges.go";

class ServerTwins : public testing::Test {
 protected:
  Json start(const char* capabilities = "{}") {
    Json result = client.initialize(ports.path(), {{"capabilities", Json::parse(capabilities)}});
    client.open(kPython);
    client.diagnostics(kPython);
    return result["capabilities"];
  }
  Json at(std::string_view part) const { return range_in(ports.read(kPython), part); }
  Json hover(std::string_view part) {
    Json params = client.document(kPython);
    params["position"] = at(part)["start"];
    return client.request("textDocument/hover", params).at("result");
  }
  void jump_to_go() {
    const Json actions = client.actions(kPython, at("low = 0"));
    ASSERT_THAT(actions, SizeIs(2));
    EXPECT_EQ(actions[1]["title"], "Go to go/ranges.go:3");
    client.request("workspace/executeCommand", actions[1]["command"]);
  }

  Ports ports;
  LanguageClient client;
};

TEST_F(ServerTwins, AreHintsOnTheNameThatNameTheOtherPlaces) {
  start();
  const Json pushed = client.receive("textDocument/publishDiagnostics");
  EXPECT_EQ(pushed["version"], 1);
  ASSERT_THAT(pushed["diagnostics"], SizeIs(2));
  EXPECT_EQ(pushed["diagnostics"][0],
            Json({{"range", at("find_insert_slot")},
                  {"severity", 4},
                  {"code", "twin"},
                  {"source", "cognate"},
                  {"message", "Twin of cpp/ranges.cpp:4 and go/ranges.go:3"}}));
  client.notify("textDocument/didClose", client.document(kPython));
  client.await(kPython, "twin", {});
}

TEST_F(ServerTwins, JumpOpensTheTwin) {
  start(R"({"window": {"showDocument": {"support": true}}})");
  jump_to_go();
  const Json shown = client.receive("window/showDocument");
  EXPECT_EQ(shown["uri"], client.uri(kGo));
  EXPECT_EQ(shown["selection"]["start"], range_in(ports.read(kGo), "FindInsertSlot")["start"]);
}

TEST_F(ServerTwins, JumpIsAMessageWhereTheEditorCannotOpenFiles) {
  start();
  jump_to_go();
  EXPECT_THAT(client.receive("window/showMessage")["message"].get<std::string>(),
              HasSubstr("go/ranges.go:3"));
}

TEST_F(ServerTwins, HoverListsThemOnTheNameAlone) {
  start(R"({"textDocument": {"hover": {"contentFormat": ["markdown"]}}})");
  EXPECT_THAT(hover("find_insert_slot")["contents"]["value"].get<std::string>(),
              HasSubstr("Go: `FindInsertSlot` at [`go/ranges.go:3`](file://"));
  EXPECT_EQ(hover("middle"), nullptr);
}

TEST_F(ServerTwins, LensesCanBeSwitchedOff) {
  start();
  const auto lenses = [&] {
    return client.request("textDocument/codeLens", client.document(kPython)).at("result");
  };
  ASSERT_THAT(lenses(), SizeIs(5));  // the last names the binary search
  EXPECT_EQ(lenses()[0]["command"]["title"], "Twins: C++");
  client.notify("workspace/didChangeConfiguration",
                Json::parse(R"({"settings": {"cognate": {"codeLens": false}}})"));
  EXPECT_THAT(lenses(), IsEmpty());
}

TEST_F(ServerTwins, APullingEditorIsAskedToPullAgainAndGetsNoPush) {
  const Json offered = start(R"({"textDocument": {"diagnostic": {"relatedInformation": true}},
                                 "workspace": {"diagnostics": {"refreshSupport": true}}})");
  EXPECT_TRUE(offered.contains("diagnosticProvider"));
  ports.write(kGo, "\n" + ports.read(kGo));
  Json related;
  do {
    client.receive("workspace/diagnostic/refresh");
    related = client.diagnostics(kPython).at(0).at("relatedInformation").at(1);
  } while (related["location"]["range"] != range_in(ports.read(kGo), "FindInsertSlot"));
  for (const Json& message : client.unread()) {
    EXPECT_NE(message["method"], "textDocument/publishDiagnostics");
  }
}

TEST_F(ServerTwins, FollowUnsavedEditsInOtherBuffers) {
  start();
  client.open(kGo);
  client.set_text(kGo, "\n\n" + ports.read(kGo));
  EXPECT_EQ(client.messages(kPython, "twin").at(0), "Twin of cpp/ranges.cpp:4 and go/ranges.go:5");
  client.set_text(kGo, "package ranges\n");
  EXPECT_EQ(client.messages(kPython, "twin").at(0), "Twin of cpp/ranges.cpp:4");
  client.notify("textDocument/didClose", client.document(kGo));
  EXPECT_EQ(client.messages(kPython, "twin").at(0), "Twin of cpp/ranges.cpp:4 and go/ranges.go:3");
}

TEST_F(ServerTwins, APastedFunctionIsACopyBeforeItIsSaved) {
  start();
  client.open("python/new.py", ports.replaced(kPython, "def find_insert_slot", "def locate"));
  EXPECT_THAT(client.messages("python/new.py", "clone"),
              testing::Contains(testing::EndsWith("copy (10 lines) of python/ranges.py:1")));
}

TEST_F(ServerTwins, ManyCopiesAreCountedButNotAllListed) {
  start();
  std::string text;
  for (int copy = 0; copy < 40; ++copy) text += ports.read(kPython);
  client.open("python/new.py", text);
  EXPECT_THAT(client.messages("python/new.py", "clone"),
              testing::AllOf(SizeIs(80), testing::Each(testing::EndsWith(" and 33 more"))));
}

TEST_F(ServerTwins, CopiesInTheBaselineStayQuietUntilThereIsANewOne) {
  ports.write("python/old.py", ports.read(kPython));
  ASSERT_EQ(run_cognate(ports.path(), {"scan", "--update-baseline"}).status, 0);
  start();
  EXPECT_THAT(client.messages(kPython, "clone"), IsEmpty());
  client.open("python/new.py", ports.read(kPython));
  EXPECT_THAT(client.messages("python/new.py", "clone"), SizeIs(2));
}

TEST_F(ServerTwins, AnIgnoreCommentSilencesAFunction) {
  start();
  client.set_text(kPython, "# cognate: ignore\n" + ports.read(kPython));
  EXPECT_THAT(client.messages(kPython, "twin"), testing::ElementsAre(HasSubstr("ranges.go:17")));
}

TEST_F(ServerTwins, OtherDocumentsGetEmptyAnswers) {
  start();
  client.open("notes.txt", "text");
  client.set_text("notes.txt", "more");
  EXPECT_THAT(client.diagnostics("notes.txt"), IsEmpty());
  client.open("node_modules/x/ranges.py", ports.read(kPython));
  EXPECT_THAT(client.diagnostics("node_modules/x/ranges.py"), IsEmpty());
}

}  // namespace
}  // namespace cognate::tests
