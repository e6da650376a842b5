// The gates in every kind of repository, and in hooks.
#include <gmock/gmock.h>

#include "tests/support/folder.h"
#include "tests/support/ports.h"
#include "tests/support/program.h"

namespace cognate::tests {
namespace {

using testing::HasSubstr;

const std::string kFixed = with(kScorePython, "* 3", "* 4");

class Git : public testing::Test {
 protected:
  Git() {
    folder.write("r/a/grader.py", kScorePython);
    folder.write("r/b/grader.py", kScorePython);
  }

  // Runs a script in `r`, with `cognate` and `commit` at hand.
  Outcome sh(const std::string& script) const {
    return run(
        folder / "r", {"GIT_AUTHOR_NAME=T", "GIT_AUTHOR_EMAIL=t@example.com",
                       "GIT_COMMITTER_NAME=T", "GIT_COMMITTER_EMAIL=t@example.com",
                       std::string("COGNATE=") + COGNATE_PROGRAM, "sh", "-ec",
                       R"(cognate() { "$COGNATE" "$@"; }; commit() { git add -A; git commit -qm c; }
                   fix() { sed -i 's/\* 3/* 4/' "$@"; }
                   )" + script});
  }
  void prepare(const std::string& script) const {
    const Outcome outcome = sh(script);
    ASSERT_EQ(outcome.status, 0) << script << "\n" << outcome.err;
  }
  void expect_drift(const std::string& script, std::string_view stale = "b/grader.py:6") const {
    const Outcome outcome = sh(script);
    EXPECT_EQ(outcome.status, 1) << script << "\n" << outcome.err;
    EXPECT_THAT(outcome.out + outcome.err, HasSubstr(std::string(stale))) << script;
  }

  const Folder folder;
};

TEST_F(Git, EveryFormatOfRepositoryIsRead) {
  for (const std::string setup :
       {"git init -q --ref-format=reftable; commit", "git init -q --object-format=sha256; commit",
        "git init -q; commit; git update-index --split-index",
        "git init -q; commit; git sparse-checkout set --sparse-index a"}) {
    folder.write("r/a/grader.py", kScorePython);
    prepare("rm -rf .git; " + setup + "; cognate drift; fix a/grader.py");
    expect_drift("cognate drift");
  }
  EXPECT_THAT(sh("cognate scan").out, HasSubstr("Skipped (not checked out): b/grader.py"));
}

class PartialClone : public Git {
 protected:
  PartialClone() {
    prepare(
        R"(git init -q; git config uploadpack.allowFilter true; echo '# a' >> a/grader.py; commit
               fix a/grader.py; commit; git clone -q --filter=blob:none "file://$PWD" ../clone)");
  }
};

TEST_F(PartialClone, FetchesTheEarlierVersions) {
  expect_drift("cd ../clone; cognate drift --since HEAD~");
  EXPECT_EQ(sh("cd ../clone; cognate scan --since HEAD~ --fail-on new").status, 0);
}

TEST_F(PartialClone, FailsTheGateIfItCannot) {
  const Outcome outcome = sh("mv .git gone; cd ../clone; cognate drift --since HEAD~");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("lacks a version of a/grader.py"));
}

TEST_F(PartialClone, StartsNoProgramOfItsOwnToFetch) {
  EXPECT_EQ(sh(R"(cd ../clone; git config remote.origin.uploadpack "touch $PWD/../ran; false"
                  cognate drift --since HEAD~)")
                .status,
            2);
  EXPECT_FALSE(std::filesystem::exists(folder / "ran"));
}

TEST_F(Git, RunsNoneOfTheRepositorysPrograms) {
  prepare(R"(git init -q; echo '*.py filter=odd=name diff=d' > .gitattributes; commit
             mark="touch $PWD/../ran; cat"
             for key in filter.odd=name.clean filter.odd=name.process filter.odd=name.smudge \
                        core.fsmonitor diff.external diff.d.textconv core.pager; do
               git config "$key" "$mark"; done
             git config filter.odd=name.required true
             fix a/grader.py; touch -d '-1 hour' .git/index)");
  expect_drift("cognate drift");
  EXPECT_EQ(sh("cognate scan --since HEAD --fail-on new").status, 0);
  EXPECT_FALSE(std::filesystem::exists(folder / "ran"));
}

TEST_F(Git, FollowsSafeDirectory) {
  prepare("git init -q; commit; fix a/grader.py");
  const Outcome refused = sh("GIT_TEST_ASSUME_DIFFERENT_OWNER=1 cognate drift");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("safe.directory"));
  expect_drift(
      R"(export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=safe.directory GIT_TEST_ASSUME_DIFFERENT_OWNER=1
                  GIT_CONFIG_VALUE_0="${PWD%/*}/*" cognate drift)");
}

TEST_F(Git, SeesChangesInSubmodules) {
  prepare(R"(mv a ../lib; (cd ../lib; git init -q; commit); git init -q
             git -c protocol.file.allow=always submodule add -q "$PWD/../lib" a; commit; fix a/grader.py)");
  expect_drift("cognate drift");
  expect_drift("(cd a; commit); cognate drift");
  expect_drift("git add a; cognate drift --staged");
  expect_drift("commit; cognate drift --since HEAD~");
  const Outcome absent = sh("git submodule deinit -q -f a; cognate drift --since HEAD~");
  EXPECT_EQ(absent.status, 2);
  EXPECT_THAT(absent.err, HasSubstr("submodule a changed, but is not checked out"));
}

TEST_F(Git, ReadsTrackedFilesThatGitignoreMatches) {
  prepare("git init -q; commit; echo b/ > .gitignore; cp b/grader.py b/local.py; fix a/grader.py");
  const auto stale = sh("cognate drift --format json").json()["drift"].at(0)["stale"];
  ASSERT_EQ(stale.size(), 1);
  EXPECT_EQ(stale[0]["path"], "b/grader.py");
}

TEST_F(Git, TakesRangesAsGitDiffDoes) {
  prepare(R"(git init -q -b main; commit; git checkout -qb topic; fix a/grader.py; commit
             git checkout -q main; fix a/grader.py b/grader.py; commit; git checkout -q topic; fix b/grader.py)");
  expect_drift("cognate drift --since main...HEAD");
  expect_drift("cognate drift --since HEAD~..");
  EXPECT_EQ(sh("cognate drift --since HEAD~").status, 0);
  expect_drift(
      "git checkout -q -f main; PRE_COMMIT_FROM_REF=main PRE_COMMIT_TO_REF=topic cognate drift "
      "--staged");
  EXPECT_THAT(sh("cognate drift --since=--output=x").err, HasSubstr("unknown revision"));
}

TEST_F(Git, AHookJudgesWhatIsBeingCommitted) {
  prepare(
      R"(git init -q; printf '#!/bin/sh\nexec "$COGNATE" drift --staged\n' > .git/hooks/pre-commit
             chmod +x .git/hooks/pre-commit; commit; fix a/grader.py)");
  EXPECT_EQ(sh("cognate drift --staged").status, 0);
  expect_drift("git commit -am one");
  expect_drift("fix b/grader.py; git commit -m one a/grader.py");
  expect_drift("git add a; rm b/grader.py; git commit -m one");
  folder.write("r/b/grader.py", kFixed);
  prepare("git commit -am both; cp a/grader.py c.py; cognate scan --staged --fail-on new");
  EXPECT_EQ(sh("git add c.py; cognate scan --staged --fail-on new").status, 1);
}

TEST_F(Git, FollowsAFileThatWasMovedWithoutGit) {
  prepare(
      "git init -q; commit; mkdir src; mv a b src; cognate scan src --since HEAD --fail-on new");
  expect_drift("fix src/a/grader.py; cognate drift");
}

}  // namespace
}  // namespace cognate::tests
