// `cognate init`.
#include <gmock/gmock.h>

#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"

namespace cognate::tests {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Init : public testing::Test {
 protected:
  Init() {
    fs::copy(COGNATE_SOURCE_DIR "/examples/shipping", folder.path(), fs::copy_options::recursive);
    commit_all(folder.path());
  }

  Outcome init() const { return run_cognate(folder.path(), {"init", "--write"}); }

  const Folder folder;
};

TEST_F(Init, ShowsThePortsAndWritesNothingUnasked) {
  EXPECT_THAT(run_cognate(folder.path(), {"init"}).out,
              testing::ContainsRegex("Java +[0-9] functions with twins, in java\n"));
  EXPECT_EQ(run(folder.path(), {"git", "status", "--short"}).out, "");
  EXPECT_FALSE(fs::exists(folder / ".git/hooks/pre-commit"));
}

TEST_F(Init, LeavesAPassingGateAndAHookThatCatchesDrift) {
  EXPECT_THAT(init().out, HasSubstr("Wrote 3 files."));
  EXPECT_EQ(run_cognate(folder.path(), {"scan", "--fail-on=new"}).status, 0);
  EXPECT_THAT(init().out, HasSubstr("nothing to write"));
  folder.write("java/Rates.java", replaced(folder.read("java/Rates.java"), "1.15", "1.25"));
  const Outcome commit =
      run(folder.path(),
          {"sh", "-c", R"(PATH=$0:$PATH git -c user.name=a -c user.email=a@b commit -am a)",
           fs::path(COGNATE_PROGRAM).parent_path()});
  EXPECT_THAT(commit.err, HasSubstr("left 3 twins behind"));
  EXPECT_NE(commit.status, 0);
}

TEST_F(Init, WritesAWorkflowOnlyForAProjectOnGitHub) {
  init();
  EXPECT_FALSE(fs::exists(folder / ".github"));
  fs::create_directory(folder / ".github");
  EXPECT_THAT(init().out, HasSubstr("variable COGNATE_ARCHIVE"));
  EXPECT_THAT(folder.read(".github/workflows/cognate.yml"), HasSubstr("on: pull_request\n"));
  EXPECT_THAT(init().out, HasSubstr("nothing to write"));
}

TEST_F(Init, ReplacesNothing) {
  for (const char* name : {".cognate.toml", ".git/hooks/pre-commit"})
    folder.write(name, "# mine\n");
  EXPECT_THAT(init().out, HasSubstr("Wrote 1 file."));
  EXPECT_EQ(folder.read(".cognate.toml") + folder.read(".git/hooks/pre-commit"),
            "# mine\n# mine\n");
}

TEST_F(Init, WritesNoHookThatGitWouldNotRun) {
  run(folder.path(), {"git", "config", "core.hooksPath", ".husky"});
  EXPECT_THAT(init().out, HasSubstr("in your pre-commit hook"));
  EXPECT_FALSE(fs::exists(folder / ".git/hooks/pre-commit"));
}

TEST_F(Init, TakesOverTheSettingsOfJscpd) {
  folder.write(".jscpd.json", "{\"ignore\": 3}");
  EXPECT_THAT(init().err, HasSubstr(".jscpd.json"));
  folder.write(".jscpd.json",
               "\xEF\xBB\xBF{\"minTokens\": 70, \"threshold\": 2,\r\n"
               R"("ignore": ["**/go/**", "./typescript", "*.{a,b}"]})");
  const std::string said = init().out;
  EXPECT_THAT(said, HasSubstr("Not taken from .jscpd.json: \"*.{a,b}\", threshold."));
  EXPECT_THAT(said, testing::Not(testing::ContainsRegex("Go  |TypeScript  ")));
  EXPECT_THAT(
      folder.read(".cognate.toml"),
      testing::EndsWith("exclude = [\"**/go/**\", \"/typescript\"]\n\n[clones]\nmin_nodes = 31\n"));
}

}  // namespace
}  // namespace cognate::tests
