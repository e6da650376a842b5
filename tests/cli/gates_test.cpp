// `scan` as CI runs it: baselines, `--since` and the gates.
#include <gmock/gmock.h>

#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"

namespace cognate::tests {
namespace {

using testing::HasSubstr;

// Each test runs once against a baseline and once against a revision.
class KnownClones : public testing::TestWithParam<bool> {
 protected:
  void SetUp() override { accept(); }

  void accept() {
    if (GetParam()) return commit_all(folder.path());
    ASSERT_EQ(run_cognate(folder.path(), {"scan", "--update-baseline"}).status, 0);
  }

  Outcome gate() const {
    std::vector<std::string> arguments = {"scan", "--fail-on", "new", "--format", "json"};
    if (GetParam()) arguments.emplace_back("--since=HEAD");
    return run_cognate(folder.path(), arguments);
  }

  Folder folder{{"a.py", kSettle}, {"b.py", kSettle}, {"c.py", kParse}};
};

TEST_P(KnownClones, Pass) {
  const Outcome outcome = gate();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.json()["groups"].size(), 0);
  EXPECT_EQ(outcome.json()["stats"]["known_groups"], 1);
}

TEST_P(KnownClones, SurviveAMoveARenameAndAnEditAtOnce) {
  std::filesystem::remove(folder / "b.py");
  folder.write("c.py",
               kParse + replaced(replaced(replaced(kSettle, "settle", "close"), "amount", "due"),
                                 "continue", "break"));
  EXPECT_EQ(gate().status, 0);
}

TEST_P(KnownClones, AreNotBlamedForAFixToOneCopy) {
  folder.write("a.py", replaced(kSettle, "    total = 0\n",
                                "    if not orders:\n        return 0\n    total = 0\n"));
  EXPECT_EQ(gate().status, 0);
  // Now only a run of statements is left of the clone.
  std::string checks;
  for (int count = 0; count < 12; ++count)
    checks += "    assert orders and limit > 0 or orders is None\n";
  folder.write("a.py", replaced(kSettle, "    total = 0\n", checks + "    total = 0\n"));
  EXPECT_EQ(gate().json()["stats"]["known_groups"], 1);
}

TEST_P(KnownClones, DoNotExcuseAThirdCopy) {
  folder.write("aa.py", kSettle);
  const Outcome outcome = gate();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.json()["groups"][0]["new_members"], nlohmann::json({1}));
}

TEST_P(KnownClones, DoNotExcuseACopyWithinOneOfThem) {
  folder.write("a.py", kSettle + kSettle);
  EXPECT_EQ(gate().status, 1);
}

TEST_P(KnownClones, DoNotExcuseAnotherClone) {
  folder.write("b.py", kParse);
  EXPECT_EQ(gate().status, 1);
  accept();
  EXPECT_EQ(gate().status, 0);
}

INSTANTIATE_TEST_SUITE_P(Gates, KnownClones, testing::Bool(),
                         [](const auto& test) { return test.param ? "Since" : "Baseline"; });

TEST(Gates, FailOnlyWhenAsked) {
  const Folder folder{{"a.py", kSettle}, {"b.py", kSettle}};
  const auto status = [&](const char* option) {
    return run_cognate(folder.path(), {"scan", option}).status;
  };
  EXPECT_EQ(status("."), 0);
  EXPECT_EQ(status("--fail-on=renamed,near-miss"), 0);
  EXPECT_EQ(status("--fail-on=exact"), 1);
  EXPECT_EQ(status("--threshold=50"), 0);
  EXPECT_EQ(status("--threshold=49.9"), 1);
}

TEST(Gates, BadInputIsNamedAndNeverPasses) {
  const Folder folder{
      {"a.py", kSettle},
      {"cut.json", R"({"version": 1, "clones": [)"},
      {"next.json", R"({"version": 99})"},
      {"odd.json", R"({"version": 1, "hashes": "", "clones": [{"kind": "exact"}]})"},
      {"bad.toml", "ports = 3"}};
  const auto expect_refused = [&](const char* option, const std::string& value) {
    const Outcome outcome = run_cognate(folder.path(), {"scan", option, value});
    EXPECT_EQ(outcome.status, 2) << option << " " << value;
    EXPECT_THAT(outcome.err, HasSubstr(value));
    EXPECT_EQ(outcome.out, "");
  };
  expect_refused("--since", "HEAD");
  commit_all(folder.path());
  for (const char* revision : {"no-such-branch", "HEAD~5", ""}) expect_refused("--since", revision);
  for (const char* file : {"cut.json", "next.json", "odd.json", "missing.json", ""})
    expect_refused("--baseline", file);
  for (const char* number : {"nan", "-1", "5x", ""}) expect_refused("--threshold", number);
  expect_refused("--config", "bad.toml");
  expect_refused("--fail-on", "clones");
}

TEST(Baseline, AnUpdateKeepsWhatItDidNotScan) {
  const Folder folder{{".cognate-baseline.json", R"({"version": 1, "notes": ["kept"]})"},
                      {"x/a.py", kSettle + kSettle},
                      {"y/a.py", kParse + kParse}};
  run_cognate(folder.path(), {"scan", "--update-baseline"});
  const std::string whole = folder.read(".cognate-baseline.json");
  EXPECT_EQ(nlohmann::json::parse(whole)["clones"].size(), 2);
  EXPECT_EQ(nlohmann::json::parse(whole)["notes"][0], "kept");
  folder.write("x/a.py", "\n\n" + kSettle + kSettle);
  run_cognate(folder.path(), {"scan", "x", "--update-baseline"});
  EXPECT_EQ(folder.read(".cognate-baseline.json"), whole);
}

TEST(Baseline, OneWithOlderHashesStillKnowsItsFunctions) {
  const Folder folder{{"a.py", kSettle},
                      {"b.py", kSettle},
                      {".cognate-baseline.json",
                       R"({"version": 1, "hashes": "0.0", "clones": [{"kind": "exact", "members": [
                         {"path": "a.py", "name": "settle", "function": true}, {"path": "b.py", "name": "settle", "function": true}]}]})"}};
  EXPECT_EQ(run_cognate(folder.path(), {"scan", "--fail-on=new"}).status, 0);
  folder.write("c.py", kSettle);
  EXPECT_EQ(run_cognate(folder.path(), {"scan", "--fail-on=new"}).status, 1);
}

}  // namespace
}  // namespace cognate::tests
