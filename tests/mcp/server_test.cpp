// `cognate mcp`, as an agent's client sees it.
#include <gmock/gmock.h>

#include <random>

#include "support/text.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"

namespace cognate::tests {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using testing::HasSubstr;

std::string request(const std::string& method, const Json& params = Json::object()) {
  return Json{{"jsonrpc", "2.0"}, {"id", 1}, {"method", method}, {"params", params}}.dump() + "\n";
}

class Mcp : public testing::Test {
 protected:
  Mcp() {
    fs::copy(COGNATE_SOURCE_DIR "/examples/shipping", project.path(), fs::copy_options::recursive);
    commit_all(project.path());
  }

  std::vector<Json> replies_to(const std::string& input) const {
    const Outcome outcome = run(project.path(), {"sh", "-c", R"(exec "$0" mcp --no-cache < "$1")",
                                                 COGNATE_PROGRAM, outside.write("input", input)});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    std::vector<Json> replies;
    for (const std::string_view line : split(outcome.out, "\n"))
      replies.push_back(Json::parse(line));
    return replies;
  }

  Json reply_of(const std::string& tool, const Json& arguments) const {
    return replies_to(request("tools/call", {{"name", tool}, {"arguments", arguments}})).at(0);
  }

  Json call(const std::string& tool, const Json& arguments = Json::object()) const {
    const Json result = reply_of(tool, arguments).at("result");
    EXPECT_FALSE(result.contains("isError")) << result;
    return Json::parse(result["content"][0]["text"].get<std::string>());
  }

  void change_rate(const std::string& file) const {
    project.write(file, replaced(project.read(file), "1.15", "1.25"));
  }

  const Folder project;
  const Folder outside{{"secret.py", kSettle}};
};

TEST_F(Mcp, SpeaksRevisionsWithAndWithoutAHandshake) {
  const auto in = [](const char* version) {
    return Json{{"_meta", {{"io.modelcontextprotocol/protocolVersion", version}}}};
  };
  const auto replies =
      replies_to(request("initialize", {{"protocolVersion", "2025-06-18"}}) +
                 R"({"jsonrpc": "2.0", "method": "notifications/initialized"})" + "\r\n\n" +
                 request("initialize", {{"protocolVersion", "1999"}}) +
                 request("tools/list", in("2026-07-28")) + request("server/discover", in("2099")));
  ASSERT_EQ(replies.size(), 4);
  EXPECT_EQ(replies[0]["result"]["protocolVersion"], "2025-06-18");
  EXPECT_EQ(replies[1]["result"]["protocolVersion"], "2025-11-25");
  EXPECT_EQ(replies[2]["result"]["resultType"], "complete");
  EXPECT_EQ(replies[2]["result"]["tools"].size(), 9);
  EXPECT_EQ(replies[3]["error"]["code"], -32022);
}

TEST_F(Mcp, TakesAChangeToACleanDriftAndWritesNothing) {
  change_rate("java/Rates.java");
  const Json stale = call("drift")["drift"].at(0)["stale"];
  ASSERT_EQ(stale.size(), 3);
  EXPECT_THAT(stale[1]["body"].get<std::string>(), testing::StartsWith("def billable_weight("));
  const Json edits = call("port")["edits"];
  ASSERT_EQ(edits.size(), 3);
  EXPECT_EQ(run(project.path(), {"git", "status", "--short"}).out, " M java/Rates.java\n");
  for (const Json& edit : edits) {
    EXPECT_THAT(edit["replacement"].get<std::string>(), HasSubstr("weight *= 1.25"));
    change_rate(edit["path"]);
  }
  EXPECT_EQ(call("drift")["drift"], Json::array());
}

TEST_F(Mcp, GivesEachBodyOnce) {
  change_rate("java/Rates.java");
  change_rate("go/rates.go");
  const Json found = call("drift")["drift"];
  ASSERT_EQ(found.size(), 2);
  EXPECT_TRUE(found[0]["stale"].at(0).contains("body"));
  EXPECT_FALSE(found[1]["stale"].at(0).contains("body"));
}

TEST_F(Mcp, GivesEachTwinsNames) {
  change_rate("java/Rates.java");
  const Json dictionary = call("port")["dictionary"];
  const auto python = std::ranges::find(dictionary, Json("python/rates.py"),
                                        [](const Json& entry) { return entry["path"]; });
  ASSERT_NE(python, dictionary.end()) << dictionary;
  EXPECT_EQ(python->at("names")["billableWeight"], "billable_weight");
}

TEST_F(Mcp, AnswersWhenWarmAsItWouldWhenCold) {
  const std::vector<std::pair<std::string, Json>> calls{
      {"drift", Json::object()}, {"similar", {{"function", "python/rates.py:14"}}}};
  const std::vector<std::string> edits{"true",
                                       "sed -i s/1.15/1.25/ java/Rates.java",
                                       "sed -i s/1.25/1.35/ java/Rates.java",
                                       "cp python/rates.py python/more.py",
                                       "rm go/rates.go",
                                       "git checkout -q java"};
  std::string questions;
  for (const auto& [name, arguments] : calls)
    questions += request("tools/call", {{"name", name}, {"arguments", arguments}});
  // After each edit, one lasting server and a new one answer the same questions.
  std::string script = R"(set -e; mkfifo "$2/in" "$2/out"
"$0" mcp --no-cache < "$2/in" > "$2/out" &
exec 3> "$2/in" 4< "$2/out"
)";
  for (const std::string& edit : edits) {
    script +=
        edit + R"(; cat "$1" >&3; for reply in 1 2; do read -r line <&4; printf '%s\n' "$line"; done
"$0" mcp --no-cache < "$1"
)";
  }
  const Outcome outcome =
      run(project.path(), {"sh", "-c", script + "exec 3>&-; wait", COGNATE_PROGRAM,
                           outside.write("input", questions), outside.path()});
  const auto replies = split(outcome.out, "\n");
  ASSERT_EQ(replies.size(), 4 * edits.size()) << outcome.err;
  for (std::size_t at = 0; at < replies.size(); at += 4) {
    EXPECT_EQ(replies[at], replies[at + 2]) << edits[at / 4];
    EXPECT_EQ(replies[at + 1], replies[at + 3]) << edits[at / 4];
  }
  EXPECT_THAT(replies[8], HasSubstr("1.35"));
}

TEST_F(Mcp, PagesHoldEachEntryOnce) {
  const Json all = call("twins", {{"left", "java"}, {"right", "python"}})["pairs"];
  ASSERT_GT(all.size(), 2);
  Json paged = Json::array();
  for (Json offset = 0; !offset.is_null();) {
    Json page =
        call("twins", {{"left", "java"}, {"right", "python"}, {"limit", 2}, {"offset", offset}});
    EXPECT_EQ(page["totals"]["pairs"], all.size());
    paged.insert(paged.end(), page["pairs"].begin(), page["pairs"].end());
    offset = page["next_offset"];
  }
  EXPECT_EQ(paged, all);
}

TEST_F(Mcp, TellsThatNewCodeExistsAlready) {
  project.write("python/orders.py", kSettle);
  const auto best = [&](const std::string& code) {
    return call("exists", {{"code", code}, {"language", "python"}})["matches"];
  };
  const Json found =
      best(replaced(replaced(kSettle, "settle", "close_day"), "total", "sum_due")).at(0);
  EXPECT_GT(found["score"], 0.7);
  EXPECT_EQ(found["place"]["body"], trim(kSettle));
  for (const Json& match : best(kParse)) EXPECT_LT(match["score"], 0.7);
  EXPECT_EQ(reply_of("exists", {{"code", "x = 1"}, {"language", "python"}})["result"]["isError"],
            true);
}

TEST_F(Mcp, GivesWhatTheCommandsGive) {
  const std::string place = "python/rates.py:14";
  EXPECT_EQ(call("similar", {{"function", place}})["matches"].at(0)["place"]["kind"], "function");
  EXPECT_EQ(call("fix", {{"path", place}})["patches"],
            run_cognate(project.path(), {"fix", place, "--format=json"}).json()["patches"]);
  EXPECT_EQ(call("compare", {{"left", place}, {"right", "go/rates.go:17"}})["score"],
            run_cognate(project.path(), {"compare", place, "go/rates.go:17", "--format=json"})
                .json()
                .at("score"));
  project.write("python/empty.py", "def is_empty(items):\n    return len(items) == 0\n");
  EXPECT_EQ(call("doc", {{"path", "python/empty.py:1"}})["comments"].size(), 1);
  EXPECT_THAT(reply_of("upstream", Json::object())["result"].dump(), HasSubstr("upstream"));
}

TEST_F(Mcp, ReadsOnlyTheProjectAndItsPorts) {
  const fs::path secret = outside / "secret.py";
  fs::create_symlink(secret, project / "link.py");
  fs::create_directories(outside / "inner");
  fs::create_directory_symlink(outside / "inner", project / "linked");
  for (const std::string& path : {secret.string(), fs::relative(secret, project.path()).string(),
                                  std::string("link.py"), std::string("linked/../secret.py")})
    EXPECT_EQ(reply_of("similar", {{"function", path + ":2"}})["error"]["code"], -32602) << path;
  project.write(".cognate.toml", "ports = ['" + outside.path().string() + "']\n");
  EXPECT_TRUE(call("similar", {{"function", secret.string() + ":2"}}).contains("matches"));
}

TEST_F(Mcp, AnswersEachBadRequestAndGoesOn) {
  const auto tool = [](const char* name, const Json& arguments) {
    return request("tools/call", {{"name", name}, {"arguments", arguments}});
  };
  const std::vector<std::pair<std::string, int>> cases{
      {"{\"jsonrpc\n", -32700},
      {"[1]\n", -32600},
      {std::string(100'000, '[') + "\n", -32600},
      {request("ping", {{"a", std::string(2'000'000, 'a')}}), -32600},
      {request("none"), -32601},
      {request("tools/call", 3), -32602},
      {tool("none", Json::object()), -32602},
      {tool("drift", {{"write", true}}), -32602},
      {tool("drift", {{"limit", -1}}), -32602},
      {tool("twins", {{"left", "java"}}), -32602}};
  std::string input;
  for (const auto& [line, code] : cases) input += line;
  const auto replies = replies_to(input + request("ping"));
  ASSERT_EQ(replies.size(), cases.size() + 1);
  for (std::size_t at = 0; at < cases.size(); ++at)
    EXPECT_EQ(replies[at]["error"]["code"], cases[at].second) << at;
  EXPECT_EQ(replies.back()["result"], Json::object());
}

TEST_F(Mcp, SurvivesAnyDamageToARequest) {
  std::mt19937 random(1);
  std::string input;
  for (int round = 0; round < 500; ++round) {
    std::string line = request("tools/list", {{"_meta", {{"a", {1, "b"}}}}});
    for (auto left = 1 + (random() % 3); left > 0; --left)
      line[random() % (line.size() - 1)] = static_cast<char>(random());
    input += line;
  }
  EXPECT_EQ(replies_to(input + request("ping")).back()["result"], Json::object());
}

}  // namespace
}  // namespace cognate::tests
