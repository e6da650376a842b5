// Finding the wrong line of a project from its failing tests.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "analysis/repair/candidates/habits.h"
#include "analysis/repair/locating/spectrum.h"
#include "analysis/repair/patch.h"
#include "analysis/repair/trials/probe.h"
#include "analysis/syntax/parser.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"

namespace cognate::tests {
namespace {

using testing::HasSubstr;

workspace::FilePtr file_at(const std::filesystem::path& path,
                           const std::string& text = std::string(20, '\n')) {
  return std::make_shared<workspace::File>(path,
                                           syntax::parse(text, syntax::dialect_of(path).value()));
}

TEST(ProjectFiles, AreFoundInCompilersAndTracebacks) {
  const repair::ProjectFiles project({file_at("/p/x/a.py"), file_at("/p/y/a.py")}, "/p");
  std::vector<std::string> found;
  for (const repair::Mark& mark :
       project.marks_in("File \"/q/x/a.py\", line 7\ny/a.py:12:3: "
                        "bad\ndata.py:3\n/lib/a.py:2\n(a.py:9)\nx/a.py:99"))
    found.push_back(fmt::format("{}:{}{}", mark.file->path.string(), mark.line, mark.said));
  EXPECT_THAT(found,
              testing::ElementsAre("/p/x/a.py:7", "/p/y/a.py:12bad", "/p/x/a.py:9", "/p/y/a.py:9"));
}

TEST(Spectrum, BlamesWhatRanInEachFormat) {
  const workspace::FilePtr file = file_at("/p/x/a.py");
  const repair::ProjectFiles project({file}, "/p");
  for (
      const char* report :
      {"SF:x/a.py\r\nDA:3,7\r\nDA:5,0\r\n",
       R"(<coverage><class filename="a.py"><line number="3" hits="1"/><line hits="0" number="5"/>)",
       "mode: set\nhost/p/x/a.py:2.1,3.9 1 1\nhost/p/x/a.py:5.1,5.9 1 0\n"}) {
    repair::Spectrum spectrum;
    ASSERT_TRUE(spectrum.add(report, project)) << report;
    EXPECT_EQ(spectrum.blame(*file, 3), 0);
    EXPECT_LT(spectrum.blame(*file, 5), -10);
  }
  repair::Spectrum spectrum;
  spectrum.add(
      "TN:cognate-failed\nSF:x/a.py\nDA:3,2\nDA:5,2\nTN:cognate-passed\nSF:x/a.py\nDA:3,9\n",
      project);
  EXPECT_LT(spectrum.blame(*file, 3), spectrum.blame(*file, 5));
}

TEST(Probe, AsksMavenForOnlyTheClassesThatFailed) {
  const Folder folder{{"pom.xml", ""}};
  const repair::SandboxPlan plan(
      {.text = "mvn test", .folder = folder.path(), .environment = {{"MAVEN_OPTS", "-Xmx1g"}}},
      folder.path(), {});
  repair::Probe probe(plan, {.status = 1, .output = R"(
[INFO] Tests run: 2, Failures: 0, Time elapsed: 0.1 s -- in a.RightTest
[ERROR] Tests run: 2, Failures: 1, Time elapsed: 0.1 s <<< FAILURE! -- in a.NewTest$Inner
[ERROR] a.NewTest.adds -- Time elapsed: 0.1 s <<< FAILURE!
Tests run: 1, Errors: 1, Time elapsed: 0.1 sec <<< FAILURE! - in b.OldTest;id
)"});
  repair::Spectrum spectrum;
  probe.measure(repair::Sandbox(plan, {}), repair::Seconds(1), {{}, folder.path()}, spectrum);
  EXPECT_THAT(probe.focused().value().environment.at("MAVEN_OPTS"),
              testing::MatchesRegex("-Dtest=a.NewTest,b.OldTest .* -Xmx1g"));
}

TEST(Patch, LeadsFromAnyTextToAnyOther) {
  std::mt19937 random(1);
  const auto any_text = [&] {
    std::string text;
    for (auto count = random() % 8; count > 0; --count)
      text += std::array{"a", "b\n", "\n", "a\r\n"}[random() % 4];
    return text;
  };
  for (int round = 0; round < 2000; ++round) {
    const syntax::Source source(any_text());
    const std::string wanted = any_text();
    ASSERT_EQ(repair::patch_to(source, wanted).applied_to(source), wanted) << source.text();
  }
}

constexpr const char* kCheck = R"(const { sumOf } = require("./lib/sum.js");
require("assert").deepEqual([sumOf([]), sumOf([2, 5, 9])], [0, 16]);)";

std::string sum_with(std::string_view start, std::string_view sign) {
  return fmt::format(
      "const START = {};\nfunction sumOf(values) {{\n  let total = START;\n"
      "  for (let i = 0; i {} values.length; i++) {{\n    total += values[i];\n  }}\n"
      "  return total;\n}}\nmodule.exports = {{ sumOf }};\n",
      start, sign);
}

TEST(FixWithoutAFile, FollowsTheTestsCallsPastALargeFile) {
  std::string large;
  for (int number = 0; number < 2000; ++number)
    large += fmt::format("function f{0}(a) {{\n  return a + {0};\n}}\n", number);
  const Folder folder{
      {"lib/a.js", large}, {"lib/sum.js", sum_with("0", "<=")}, {"check.js", kCheck}};
  const Outcome outcome = run_cognate(folder.path(), {"fix", "--test=node check.js", "--write"});
  EXPECT_EQ(folder.read("lib/sum.js"), sum_with("0", "<")) << outcome.out << outcome.err;
}

TEST(FixWithoutAFile, UndoesARecentChangeEvenToAConstant) {
  const Folder folder{{"lib/sum.js", sum_with("0", "<")}, {"check.js", kCheck}};
  ASSERT_EQ(run(folder.path(),
                {"sh", "-c",
                 "git init -q && git add . && git -c user.name=a -c user.email=a@b commit -qm a"})
                .status,
            0);
  folder.write("lib/sum.js", sum_with("71", "<"));
  EXPECT_THAT(run_cognate(folder.path(), {"fix", "--test=node check.js", "--write"}).out,
              HasSubstr("Undo an uncommitted change"));
  EXPECT_EQ(folder.read("lib/sum.js"), sum_with("0", "<"));
}

TEST(FixWithoutAFile, APatchMustAlsoPassThePytestsThatDidNotFail) {
  if (run("/", {"sh", "-c", "pytest --version"}).status != 0) GTEST_SKIP() << "needs pytest";
  const std::string right = "def is_adult(age):\n    return age >= 18\n";
  const Folder folder{
      {"src/ages.py", "def is_adult(age):\n    return age > 18\n"},
      {"tests/test_a.py", "from ages import *\ndef test_edge():\n    assert is_adult(18)\n"},
      {"tests/test_b.py",
       "from ages import *\ndef test_rest():\n    assert is_adult(40) and not is_adult(17)\n"}};
  const Outcome outcome =
      run_cognate(folder.path(), {"fix", "--test=PYTHONPATH=src pytest -q", "--top=1", "--write"});
  EXPECT_EQ(folder.read("src/ages.py"), right) << outcome.out << outcome.err;
}

TEST(FixWithoutAFile, ListsWhatThereWasNoTimeToTestApartAndWritesNothing) {
  const Folder folder{{"lib/sum.js", sum_with("0", "<=")}};
  const Outcome outcome = run_cognate(
      folder.path(), {"fix", "--test=sleep 0.3; false", "--budget=8", "--write", "--format=json"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.json()["patches"], testing::IsEmpty());
  EXPECT_THAT(outcome.json()["untested"], testing::SizeIs(10));
}

TEST(Fix, MendsAConstantWhoseLineIsGiven) {
  const Folder folder{{"sum.js", sum_with("1", "<")}};
  EXPECT_THAT(run_cognate(folder.path(), {"fix", "sum.js:1", "--top=30"}).out,
              HasSubstr("+ const START = 0;"));
}

}  // namespace
}  // namespace cognate::tests
