// `cognate drift` and `cognate scan --audit`, run in real repositories.
#include <gmock/gmock.h>

#include "tests/support/folder.h"
#include "tests/support/ports.h"
#include "tests/support/program.h"

namespace cognate::tests {
namespace {

using testing::HasSubstr;

class DriftCommand : public testing::Test {
 protected:
  void fix_java(std::string_view name = "java/Grader.java") const {
    folder.write(name, with(kScoreJava, "* 3", "* 4"));
  }
  void git(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "git");
    ASSERT_EQ(run(folder.path(), arguments).status, 0);
  }
  static std::string stale_path(const Outcome& outcome) {
    EXPECT_EQ(outcome.status, 1) << outcome.err;
    return outcome.json().at("drift").at(0).at("stale").at(0).at("path");
  }
  Outcome drift(std::vector<std::string> more = {}, std::string_view inside = ".") const {
    more.insert(more.begin(), {"drift", "--format", "json"});
    return run_cognate(folder / inside, more);
  }

  const Folder folder{{"java/Grader.java", kScoreJava}, {"python/grader.py", kScorePython}};
};

TEST_F(DriftCommand, ShowsTheChangeAndTheStaleLine) {
  commit_all(folder.path());
  EXPECT_EQ(run_cognate(folder.path(), {"drift"}).out, "No drift.\n");
  fix_java();
  const Outcome outcome = run_cognate(folder.path(), {"drift"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr(R"(java/Grader.java:6 score changed
    - total += marks[i] * 3;
                          ^
    + total += marks[i] * 4;
                          ^
  but not in
  python/grader.py:6 score
)"));
  EXPECT_EQ(run_cognate(folder.path(), {"drift", "--format", "sarif"})
                .json()["runs"][0]["results"][0]["ruleId"],
            "drift");
  EXPECT_THAT(stale_path(drift({}, "java")), testing::EndsWith("python/grader.py"));
  EXPECT_EQ(drift({"python"}).status, 0);
}

TEST_F(DriftCommand, SeesStagedRenamedAndCommittedChanges) {
  commit_all(folder.path());
  git({"mv", "java/Grader.java", "java/Marker.java"});
  EXPECT_EQ(drift().status, 0);
  fix_java("java/Marker.java");
  git({"add", "."});
  EXPECT_EQ(stale_path(drift()), "python/grader.py");
  commit_all(folder.path());
  EXPECT_EQ(drift().status, 0);
  EXPECT_EQ(stale_path(drift({"--since", "HEAD~1"})), "python/grader.py");
  std::filesystem::remove(folder / "python/grader.py");
  EXPECT_EQ(drift({"--since", "HEAD~1"}).status, 0);
}

TEST_F(DriftCommand, WorksInALinkedWorkTree) {
  commit_all(folder.path());
  const Folder outside;
  git({"worktree", "add", "--detach", outside / "linked"});
  outside.write("linked/java/Grader.java", with(kScoreJava, "250", "300"));
  EXPECT_EQ(stale_path(run_cognate(outside / "linked", {"drift", "--format", "json"})),
            "python/grader.py");
}

TEST_F(DriftCommand, LooksInPortsElsewhere) {
  folder.write("java/.cognate.toml", "ports = [\"../python\"]\n");
  commit_all(folder / "java");
  commit_all(folder / "python");
  fix_java();
  EXPECT_THAT(stale_path(drift({}, "java")), testing::EndsWith("python/grader.py"));
  folder.write("python/grader.py", with(kScorePython, "* 3", "* 4"));
  commit_all(folder / "python");
  EXPECT_EQ(drift({}, "java").status, 0);
}

TEST_F(DriftCommand, AnAcceptedDifferenceSurvivesRenamesButNotAnotherChange) {
  commit_all(folder.path());
  fix_java();
  EXPECT_EQ(drift({"--accept"}).status, 0);
  folder.write("java/Grader.java",
               with(with(with(kScoreJava, "* 3", "* 4"), "total", "sum"), "score", "grade"));
  EXPECT_EQ(drift().status, 0);
  folder.write("java/Grader.java", with(kScoreJava, "* 3", "* 5"));
  EXPECT_EQ(drift().status, 1);
  folder.write(".cognate-baseline.json",
               with(folder.read(".cognate-baseline.json"), "fingerprint", "thumb"));
  EXPECT_THAT(drift().err, HasSubstr(".cognate-baseline.json"));
}

TEST_F(DriftCommand, SaysWhyThereIsNothingToCompareWith) {
  const auto error_of = [](const Outcome& outcome) {
    return outcome.status == 2 ? outcome.err : "exit " + std::to_string(outcome.status);
  };
  EXPECT_THAT(error_of(drift()), HasSubstr("not in a git repository"));
  git({"init"});
  EXPECT_THAT(error_of(drift()), HasSubstr("no commits yet"));
  commit_all(folder.path());
  EXPECT_THAT(error_of(drift({"--since", "nowhere"})), HasSubstr("unknown revision 'nowhere'"));
  fix_java();
  commit_all(folder.path());
  git({"clone", "--depth", "1", "file://" + folder.path().string(), "shallow"});
  EXPECT_THAT(error_of(drift({"--since", "HEAD~1"}, "shallow")), HasSubstr("shallow clone"));
}

TEST_F(DriftCommand, TheAuditPutsTheOddOneOutFirst) {
  folder.write("go/grader.go", with(kScoreGo, "250", "255"));
  folder.write("ts/grader.ts", kScoreTypeScript);
  const auto audit =
      run_cognate(folder.path(), {"scan", "--audit", "--format", "json"}).json().at("audit");
  ASSERT_EQ(audit.size(), 1);
  EXPECT_EQ(audit[0]["place"]["path"], "go/grader.go");
  EXPECT_EQ(audit[0]["line"], 12);
  EXPECT_EQ(audit[0]["against"].size(), 3);
}

}  // namespace
}  // namespace cognate::tests
