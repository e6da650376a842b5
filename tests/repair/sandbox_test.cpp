// What `cognate fix --test` lets the tests see and write, on each kind of system.
#include <gmock/gmock.h>

#include "support/platform/confined_command.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"

namespace cognate::tests {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Words = std::vector<std::string>;

constexpr const char* kWrong = "function smaller(a, b) {\n  return a > b ? a : b;\n}\n";
constexpr const char* kRight = "  return a < b ? a : b;\n";
constexpr const char* kCheck = "grep -q 'return a < b ? a : b;' smaller.js";

// Each is a command that starts Cognate on such a system.
Words as_ordinary_user() { return {"unshare", "--map-user=1000", "--map-group=1000"}; }

// A process under Landlock may mount nothing.
Words without_mounts() {
  return {platform::launcher_path(), "--writable", "/", "--", "/usr/bin/env"};
}

// Nor can it take on more than sixteen sets of rules.
Words without_isolation() {
  Words words;
  for (int set = 0; set < 16; ++set) std::ranges::copy(without_mounts(), std::back_inserter(words));
  return words;
}

bool can_run(Words system) {
  system.emplace_back("true");
  return run("/", system).status == 0;
}

Outcome fix(Words system, const fs::path& folder, const std::string& test,
            const Words& more = {"smaller.js:2"}) {
  system.insert(system.end(), {COGNATE_PROGRAM, "fix", "--format=json", "--test=" + test});
  system.insert(system.end(), more.begin(), more.end());
  return run(folder, system);
}

void expect_mended(const Outcome& outcome) {
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr(nlohmann::json(kRight).dump())) << outcome.err;
}

struct System {
  std::string name;
  Words command;
  int files = 0;  // more in the project, which make it too large to copy quickly
  bool mounts = true;

  friend std::ostream& operator<<(std::ostream& out, const System& each) {
    return out << each.name;
  }
};

class FixSandbox : public testing::TestWithParam<System> {
 protected:
  void SetUp() override {
    if (!can_run(GetParam().command) || (GetParam().mounts && !can_run(as_ordinary_user())))
      GTEST_SKIP() << "this kernel cannot play that system";
    for (int file = 0; file < GetParam().files; ++file)
      top.write("p/many/" + std::to_string(file), "");
  }

  Outcome fix_with(const std::string& test) const {
    return fix(GetParam().command, top / "p", test);
  }

  const Folder top{{"p/smaller.js", kWrong}, {"p/notes", "mine"}, {"shared/orders", "mine"}};
};

TEST_P(FixSandbox, LetsNoPathLeadToTheUsersFilesForWriting) {
  fs::create_directory_symlink("../shared", top / "p/data");
  fs::create_symlink(top / "shared/orders", top / "p/absolute");
  fs::create_symlink(top / "shared/new", top / "p/dangling");
  fs::create_hard_link(top / "shared/orders", top / "p/hard");
  fs::create_directory_symlink(top / "p", top / "shared/back");
  const Folder unnamed{{"orders", "mine"}};
  top.write("p/paths", (top / "p/notes").string() + " " + (unnamed / "orders").string());
  commit_all(top / "p");
  expect_mended(fix_with(std::string(R"(test -s data/orders || test -e ran || exit 1; touch ran
    for path in data/orders absolute dangling hard data/back/notes ../shared/orders .git/HEAD $(cat paths)
    do echo lost > $path; rm -f $path; done; )") +
                         kCheck));
  for (const char* file : {"shared/orders", "p/hard", "p/notes"}) EXPECT_EQ(top.read(file), "mine");
  EXPECT_EQ(unnamed.read("orders"), "mine");
  EXPECT_EQ(top.read("p/.git/HEAD"), "ref: refs/heads/main\n");
  EXPECT_FALSE(fs::exists(top / "shared/new"));
  EXPECT_FALSE(fs::exists(top / "p/ran"));
}

TEST_P(FixSandbox, NeverWritesAPatchThroughALinkThatATestMade) {
  top.write("p/src/smaller.js", kWrong);
  top.write("shared/smaller.js", "mine");
  expect_mended(fix(GetParam().command, top / "p",
                    std::string("(cd src; ") + kCheck + ") || { rm -r src; ln -s " +
                        (top / "shared").string() + " src; false; }",
                    {"src/smaller.js:2"}));
  EXPECT_EQ(top.read("shared/smaller.js"), "mine");
}

TEST_P(FixSandbox, GivesEachCandidateTheDataThatAnEarlierOneDestroyed) {
  fs::create_directory_symlink("../shared", top / "p/data");
  for (const std::string data : {"notes", "data/orders"}) {
    expect_mended(fix(GetParam().command, top / "p",
                      "grep -q 'return a > b ? a : b;' smaller.js && exit 1; " +
                          std::string(kCheck) + " || echo lost > " + data + "; grep -q mine " +
                          data + " && " + kCheck,
                      {"smaller.js:2", "--jobs=1"}));
  }
}

TEST_P(FixSandbox, ShowsTheDataBesideTheWorkingDirectory) {
  const std::string test = std::string(kCheck) + " && grep -q mine ../shared/orders";
  expect_mended(fix_with(test));
  commit_all(top.path());
  expect_mended(fix_with(test + " && echo result > ../shared/output"));
  EXPECT_FALSE(fs::exists(top / "shared/output"));
}

// As under an editable install.
TEST_P(FixSandbox, ShowsThePatchAtTheProjectsOwnPathOrRefuses) {
  const Outcome outcome =
      fix_with("date +%N | tr 0-9 a-j; cd " + (top / "p").string() + "; " + kCheck);
  if (GetParam().mounts) return expect_mended(outcome);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("do not see the copy"));
}

TEST_P(FixSandbox, LetsTestsUseTheirCachesAndRemovesAllThatTheyLeave) {
  const Folder temporary;
  Words system = GetParam().command;
  system.insert(system.end(), {"env", "TMPDIR=" + temporary.path().string()});
  expect_mended(
      fix(system, top / "p", std::string(kCheck) + R"( && mkdir -p "$XDG_CACHE_HOME/tool" &&
    mkdir -p "$TMPDIR/a/b" && chmod 0 "$TMPDIR/a")"));
  EXPECT_TRUE(fs::is_empty(temporary.path()));
}

INSTANTIATE_TEST_SUITE_P(Systems, FixSandbox,
                         testing::Values(System{"ThisOne"},
                                         System{"OrdinaryUser", as_ordinary_user()},
                                         System{"LargeProject", as_ordinary_user(), 2'001},
                                         System{"Landlock", without_mounts(), 0, false}),
                         testing::PrintToStringParamName());

TEST(FixTests, UseAnExistingCMakeBuildFolderAndLeaveItAlone) {
  if (!can_run(as_ordinary_user())) GTEST_SKIP() << "no user namespaces";
  const Folder folder{
      {"smaller.c", "int smaller(int a, int b) {\n  return a > b ? a : b;\n}\n"},
      {"t.c",
       "int smaller(int, int);\nint main() { return smaller(1, 2) != 1 || smaller(5, 3) != 3; }\n"},
      {"CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.16)
project(p C)
enable_testing()
add_executable(t t.c smaller.c)
add_test(NAME t COMMAND t))"}};
  ASSERT_EQ(run(folder.path(), {"cmake", "-GNinja", "-Bbuild"}).status, 0);
  const Outcome outcome = fix(as_ordinary_user(), folder.path(),
                              "cmake --build build && ctest --test-dir build", {"smaller.c:2"});
  EXPECT_THAT(outcome.out, testing::AnyOf(HasSubstr("a < b ? a : b;"), HasSubstr("a > b ? b : a;")))
      << outcome.err;
  EXPECT_FALSE(fs::exists(folder / "build/t"));
}

TEST(FixTests, MustOpenTheFileWhateverTheyPrint) {
  const Folder folder{{"smaller.js", kWrong}};
  const Outcome outcome = fix({}, folder.path(), "date +%N | tr 0-9 a-j; false");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("never opened it"));
}

TEST(FixTests, ProveNothingIfTheyComeToPassWithoutAPatch) {
  const Folder folder{{"smaller.js", kWrong}};
  const Folder state;
  const Outcome outcome = fix(
      {}, folder.path(),
      "cat smaller.js; cd " + state.path().string() + "; echo >> runs; test $(wc -l < runs) -gt 2",
      {"smaller.js:2", "--no-sandbox", "--write", "--jobs=1"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("a pass proves nothing"));
  EXPECT_EQ(folder.read("smaller.js"), kWrong);
}

TEST(FixTests, RunUnconfinedOnlyWhenAsked) {
  if (!can_run(without_isolation())) GTEST_SKIP() << "no Landlock";
  const Folder folder{{"smaller.js", kWrong}};
  const Outcome refused = fix(without_isolation(), folder.path(), kCheck);
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("--no-sandbox"));
  expect_mended(fix(without_isolation(), folder.path(), kCheck, {"smaller.js:2", "--no-sandbox"}));
}

}  // namespace
}  // namespace cognate::tests
