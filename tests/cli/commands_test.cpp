// `scan`, `twins`, `similar` and `compare`, mostly on the README's example.
#include <gmock/gmock.h>

#include "support/text.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"

namespace cognate::tests {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

Outcome on_example(std::vector<std::string> arguments) {
  return run_cognate(COGNATE_SOURCE_DIR "/examples/shipping", std::move(arguments));
}

TEST(Scan, FindsTheExamplesTwinsAndItsCopy) {
  const json found = on_example({"scan", "--format=json"}).json();
  std::vector<std::pair<std::string, std::size_t>> groups;
  for (const json& group : found["groups"])
    groups.emplace_back(group["kind"], group["members"].size());
  const std::pair<std::string, std::size_t> twins("cross-language", 4);
  EXPECT_THAT(groups, testing::ElementsAre(twins, twins, twins, testing::Pair("renamed", 2)));
  EXPECT_EQ(found["groups"][3]["members"][0],
            json({{"path", "python/reports.py"},
                  {"language", "python"},
                  {"name", "late_share_by_carrier"},
                  {"start_line", 4},
                  {"end_line", 13},
                  {"class", ""},
                  {"signature", "def late_share_by_carrier(shipments)"},
                  {"kind", "function"}}));
  EXPECT_EQ(found["stats"]["files"], 5);
  EXPECT_EQ(found["stats"]["functions"], 15);
}

TEST(Scan, PrintsTheSameWhateverTheJobsAndTheCache) {
  const std::string first = on_example({"scan", "--jobs=1", "--no-cache"}).out;
  EXPECT_THAT(first, HasSubstr("  go/rates.go:11 BillableWeight\n"));
  for (int run = 0; run < 2; ++run) EXPECT_EQ(on_example({"scan", "--jobs=4"}).out, first);
}

TEST(Scan, AddsThePortsOfTheSettings) {
  const Folder folder{{"main/.cognate.toml", "ports = ['../other']"},
                      {"main/a.py", kSettle},
                      {"other/b.py", kSettle}};
  EXPECT_EQ(run_cognate(folder / "main", {"scan", "--format=json"})
                .json()["groups"][0]["members"][1]["path"],
            (folder / "other/b.py").string());
}

TEST(Scan, KeepsOddNamesAsText) {
  const Folder folder{{"a\x1b[31m.py", kSettle}, {"b #%\xE9.py", kSettle}};
  const auto report = [&](const char* format) {
    return run_cognate(folder.path(), {"scan", "--format", format});
  };
  EXPECT_THAT(report("text").out,
              testing::AllOf(HasSubstr("a\\x1b[31m.py:1"), Not(HasSubstr("\x1b"))));
  EXPECT_EQ(report("json").json()["groups"][0]["members"][1]["path"], "b #%\uFFFD.py");
  EXPECT_EQ(report("sarif").json()["runs"][0]["results"][0]["relatedLocations"][0]
                                  ["physicalLocation"]["artifactLocation"]["uri"],
            "b%20%23%25%E9.py");
}

TEST(Scan, SarifFingerprintsSurviveMovesAndRenames) {
  const auto result = [](const Folder& folder) {
    return run_cognate(folder.path(), {"scan", "--format=sarif"}).json()["runs"][0]["results"][0];
  };
  const json before = result({{"a.py", kSettle}, {"b.py", kSettle}});
  const json moved =
      result({{"x.py", "\n\n" + replaced(kSettle, "amount", "due")}, {"y.py", kSettle}});
  EXPECT_EQ(moved["locations"][0]["physicalLocation"]["region"],
            json({{"startLine", 3},
                  {"startColumn", 1},
                  {"endLine", 13},
                  {"endColumn", split(kSettle, "\n").back().size() + 1}}));
  EXPECT_EQ(moved["partialFingerprints"], before["partialFingerprints"]);
  EXPECT_NE(result({{"a.py", kParse}, {"b.py", kParse}})["partialFingerprints"],
            before["partialFingerprints"]);
}

TEST(Twins, SaysWhatIsNotPorted) {
  const json ports = on_example({"twins", "python/rates.py", "go", "--format=json"}).json();
  EXPECT_EQ(ports["pairs"].size(), 4);
  ASSERT_EQ(ports["only_left"].size(), 1);
  EXPECT_EQ(ports["only_left"][0]["name"], "customs_duty");
  EXPECT_EQ(ports["only_right"].size(), 0);
}

TEST(Similar, ListsThePortsFirstWithoutTheFunctionItself) {
  const json matches =
      on_example({"similar", "go/rates.go:44:3", "--top=3", "--format=json"}).json()["matches"];
  ASSERT_EQ(matches.size(), 3);
  for (const json& match : matches)
    EXPECT_THAT(match["place"]["name"].get<std::string>(), testing::StartsWith("delivery"));
}

TEST(Compare, TellsClonesFromOthers) {
  const auto compare = [](const char* left, const char* right) {
    return on_example({"compare", left, right, "--format=json"}).json();
  };
  const json copies = compare("python/reports.py:4", "python/reports.py:20");
  EXPECT_EQ(copies["kind"], "renamed");
  double attention = 0;
  for (const json& line : copies["left_weights"]) attention += line["weight"].get<double>();
  EXPECT_NEAR(attention, 1, 0.01);
  EXPECT_EQ(compare("python/rates.py:8", "go/rates.go:11")["clone"], true);
  EXPECT_EQ(compare("python/rates.py:8", "go/rates.go:42")["clone"], false);
  EXPECT_EQ(compare("python/rates.py:8", "python/reports.py:4")["clone"], false);
  EXPECT_EQ(compare("java/Rates.java", "typescript/rates.ts")["clone"], true);
}

TEST(Compare, KeepsCorrespondingLinesLevel) {
  const Folder folder{
      {"a.py", kSettle},
      {"b.py", replaced(kSettle, "    total = 0\n", "    check(orders)\n    total = 0\n")}};
  EXPECT_THAT(run_cognate(folder.path(), {"compare", "a.py", "b.py"}).out,
              testing::AllOf(testing::ContainsRegex("> +2 [ *]+check"),
                             testing::ContainsRegex("2 [ *]+total = 0 +3 [ *]+total = 0")));
}

TEST(Commands, NameBadInputInOneLine) {
  for (const auto& [arguments, message] :
       std::vector<std::pair<std::vector<std::string>, std::string>>{
           {{"scan", "nowhere"}, "nowhere"},
           {{"twins", "go", "go/"}, "the same"},
           {{"similar", "go/rates.go:2"}, "go/rates.go:2: no function"},
           {{"similar", "go/rates.go:x"}, "not a line number"},
           {{"similar", "go/rates.go"}, "has 3 functions"},
           {{"compare", "go", "java"}, "go is a folder"}}) {
    const Outcome outcome = on_example(arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1);
  }
}

TEST(Commands, NameADamagedWeightsFile) {
  const Folder folder{{"a.py", kSettle}, {"near-miss-judge.safetensors", "cut off"}};
  const Outcome outcome =
      run(folder.path(), {"env", "COGNATE_WEIGHTS=.", COGNATE_PROGRAM, "compare", "a.py", "a.py"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("near-miss-judge.safetensors"));
}

}  // namespace
}  // namespace cognate::tests
