// `cognate fix`, as a user runs it.
#include <gmock/gmock.h>
#include <sys/resource.h>

#include "analysis/syntax/parser.h"
#include "analysis/syntax/source.h"
#include "tests/support/language_client.h"
#include "tests/support/program.h"

namespace cognate::tests {
namespace {

using testing::Contains;
using testing::HasSubstr;

constexpr const char* kSum = R"(function sumOf(values) {
  let total = 0;
  for (let i = 0; i <= values.length; i++) {
    total += values[i];
  }
  return total;
}
module.exports = sumOf;
)";
constexpr const char* kRightLoop = "  for (let i = 0; i < values.length; i++) {\n";
constexpr const char* kCheck = R"(const sumOf = require("./sum.js");
require("assert").deepEqual([sumOf([]), sumOf([2, 5, 9])], [0, 16]);)";

std::vector<std::string> replacements(const Outcome& outcome) {
  std::vector<std::string> all;
  const Json report = outcome.json();
  for (const Json& patch : report.at("patches")) all.push_back(patch.at("replacement"));
  return all;
}

Outcome fix(const Folder& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"fix", "--format=json"});
  return run_cognate(folder.path(), arguments);
}

bool is_running(const std::string& marker) {
  return run("/", {"sh", "-c", "grep -qsa 'sleep." + marker + "' /proc/[0-9]*/cmdline"}).status ==
         0;
}

TEST(Fix, SuggestsTheSamePatchesWhateverTheJobsAndWritesNothing) {
  const Folder folder{{"sum.js", kSum}};
  const Outcome outcome = fix(folder, {"sum.js:3", "--jobs=2"});
  EXPECT_THAT(replacements(outcome), testing::AllOf(testing::SizeIs(10), Contains(kRightLoop)));
  EXPECT_EQ(outcome.json()["patches"][0]["tests"], "not-run");
  EXPECT_EQ(fix(folder, {"sum.js:3", "--jobs=1"}).out, outcome.out);
  EXPECT_EQ(folder.read("sum.js"), kSum);
}

TEST(Fix, FindsTheLineWithTestsAndWritesItAsTheFileWasSaved) {
  const std::string mark = "\xEF\xBB\xBF";
  const Folder folder{{"sum.js", mark + kSum}, {"check.js", kCheck}};
  const Outcome outcome =
      fix(folder, {"sum.js", "--test=node check.js && touch litter", "--write"});
  ASSERT_THAT(replacements(outcome), Contains(kRightLoop)) << outcome.err;
  EXPECT_EQ(outcome.json()["patches"][0]["tests"], "passed");
  EXPECT_THAT(folder.read("sum.js"), testing::StartsWith(mark + "function"));
  EXPECT_FALSE(std::filesystem::exists(folder / "litter"));
  EXPECT_THAT(fix(folder, {"sum.js", "--test=node check.js"}).err, HasSubstr("already pass"));
}

TEST(Fix, ReadsAndWritesUtf16) {
  const Folder folder{{"sum.js", syntax::encode_like("\xFF\xFE", kSum)}};
  const std::string best = replacements(fix(folder, {"sum.js:3", "--pick=1"})).at(0);
  EXPECT_THAT(folder.read("sum.js"), testing::StartsWith("\xFF\xFE"));
  EXPECT_THAT(syntax::decode(folder.read("sum.js")), HasSubstr("0;\n" + best + "    total"));
}

TEST(Fix, WritesAGuessOnlyWhenItIsPicked) {
  const Folder folder{{"sum.js", kSum}};
  const Outcome guessed = fix(folder, {"sum.js:3", "--write"});
  EXPECT_EQ(guessed.status, 1);
  EXPECT_THAT(guessed.err, HasSubstr("--pick"));
  EXPECT_EQ(guessed.json()["applied"], nullptr);
  EXPECT_EQ(folder.read("sum.js"), kSum);

  EXPECT_EQ(fix(folder, {"sum.js:3", "--pick=2"}).json()["applied"], 2);
  EXPECT_THAT(folder.read("sum.js"), HasSubstr(replacements(guessed).at(1)));
}

TEST(Fix, WritesWhatRemovesACompilerErrorButNotWhatMerelyCompiles) {
  const std::string right = "int twice(int amount) {\n  return amount * 2;\n}\n";
  const std::string headless = "#include <absent.h>\nint f(int amount) {\n  return amounts;\n}\n";
  const Folder folder{{"a.c", "int twice(int amount) {\n  return amont * 2;\n}\n"},
                      {"b.c", headless}};
  for (const int status : {0, 1}) {
    EXPECT_EQ(fix(folder, {"a.c:2", "--write"}).status, status);
    EXPECT_EQ(folder.read("a.c"), right);
  }
  EXPECT_EQ(fix(folder, {"b.c:3", "--write"}).status, 1);
  EXPECT_EQ(folder.read("b.c"), headless);
}

TEST(Fix, NeedsLittleMemoryAtOrNearAVeryLongLine) {
  const auto repeated = [](const std::string& text, int times) {
    std::string all;
    for (int time = 0; time < times; ++time) all += text;
    return all;
  };
  const auto with = [](const std::string& value) {
    return "def f(a, b):\n    c = a + 1\n    c = " + value + "\n    return c - b\n";
  };
  std::string names = "a";
  for (int name = 0; name < 55; ++name) names += ", n" + std::to_string(name) + repeated("zqj", 55);
  // Each is also a twin of the others.
  const Folder folder{{"sum.py", with("a" + repeated(" + a", 2300))},
                      {"number.py", with("a + " + repeated("1234567890", 900))},
                      {"names.py", with(names)},
                      {"short.py", with("a + b")}};
  const auto peak_so_far = [] {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_maxrss;
  };
  fix(Folder{{"short.py", with("a + b")}}, {"short.py"});
  const auto usual = peak_so_far();
  for (const char* target : {"sum.py:3", "sum.py", "number.py:3", "names.py:4", "short.py:3"})
    EXPECT_EQ(fix(folder, {target}).status, 0) << target;
  EXPECT_LT(peak_so_far(), 3 * usual);
}

TEST(Fix, ShowsOnlyWhatCompilesAndMendsAMisspeltName) {
  const Folder folder{
      {"a.c", "int twice(int amount) {\n  int doubled = amount * 2;\n  return dubled;\n}\n"}};
  const Outcome outcome = fix(folder, {"a.c:3"});
  EXPECT_THAT(outcome.err, HasSubstr("compile_commands.json"));
  ASSERT_EQ(replacements(outcome).at(0), "  return doubled;\n");
  for (const std::string& line : replacements(outcome)) {
    folder.write("b.c", "int twice(int amount) {\n  int doubled = amount * 2;\n" + line + "}\n");
    EXPECT_EQ(run(folder.path(), {"clang", "-fsyntax-only", "b.c"}).status, 0) << line;
  }
}

TEST(Fix, DoesNotSayThatASkippedBranchCompiles) {
  const Folder folder{
      {"a.c", "int f(int n) {\n#ifdef FAST\n  return n + 1;\n#else\n  return n + 2;\n#endif\n}\n"}};
  EXPECT_EQ(fix(folder, {"a.c:3"}).json()["patches"].at(0)["compiled"], false);
  EXPECT_EQ(fix(folder, {"a.c:5"}).json()["patches"].at(0)["compiled"], true);
}

TEST(Fix, DoesNotFavourAChoiceBetweenEqualThings) {
  const Folder folder{{"a.js", "function smaller(a, b) {\n  return a > b ? a : b;\n}\n"}};
  EXPECT_THAT(replacements(fix(folder, {"a.js:2", "--top=2"})),
              testing::Not(Contains("  return a > b ? a : a;\n")));
}

TEST(Fix, KeepsImportsContinuationsAndLongStringsWhole) {
  const std::string text = R"(import os, string
class A:
    pass
def f(path):
    query = """
    select"""
    if os.path.exists(path) and \
            query:
        return string.digits
)";
  const Folder folder{{"a.py", text}};
  const auto patches = [&](const char* target) { return replacements(fix(folder, {target})); };
  const syntax::Dialect python = syntax::dialect_of("a.py").value();
  ASSERT_FALSE(patches("a.py:1").empty());
  for (const std::string& line : patches("a.py:1"))
    EXPECT_TRUE(syntax::is_grammatical(line, python)) << line;
  EXPECT_THAT(patches("a.py:3"), testing::Not(Contains(HasSubstr("return"))));
  EXPECT_THAT(patches("a.py:5"), testing::Not(Contains(HasSubstr("\"\"\""))));
  EXPECT_THAT(patches("a.py:7"), testing::Not(Contains(testing::EndsWith(" and\n"))));
}

TEST(Fix, ScoresAPatchTheSameInAShorterList) {
  const Folder folder{{"a.js", "function smaller(a, b) {\n  return a > b ? a : b;\n}\n"}};
  EXPECT_EQ(fix(folder, {"a.js:2", "--top=1"}).json()["patches"].at(0),
            fix(folder, {"a.js:2"}).json()["patches"].at(0));
}

TEST(Fix, UsesTheNamesOfAMissingHeader) {
  const Folder folder{{"a.c", R"(#include "gone.h"
int first(int size) { return report(size, FAILED); }
int second(int size) {
  if (report(size, PASSED) < 0)
    return PASSED;
  return PASSED;
}
)"}};
  EXPECT_THAT(replacements(fix(folder, {"a.c:5"})), Contains("    return FAILED;\n"));
}

TEST(Fix, GuessesInAFileWithMoreErrorsThanClangLists) {
  std::string text = "#include \"gone.h\"\nvoid first(int n) {\n";
  for (int count = 0; count < 1100; ++count) text += "  n += STEP;\n";
  const Folder folder{{"a.c", text + "}\nint second(int n) {\n  return n < LIMIT;\n}\n"}};
  EXPECT_THAT(replacements(fix(folder, {"a.c:1105"})), Contains("  return n <= LIMIT;\n"));
}

TEST(Fix, ClosesAHalfTypedCall) {
  const Folder folder{{"a.ts", R"(function sum(values: number[]): number {
  let total = 0;
  for (const value of values) {
    total += round(value,
  }
  return total;
}
function cut(a)"}};
  const std::vector<std::string> lines = replacements(fix(folder, {"a.ts:4"}));
  ASSERT_THAT(lines, testing::Not(testing::IsEmpty()));
  for (const std::string& line : lines)
    EXPECT_EQ(std::ranges::count(line, '('), std::ranges::count(line, ')')) << line;
}

TEST(Fix, UsesSelfOnlyInAMethod) {
  const Folder folder{{"a.py", R"(class Box:
    def get_size(self):
        return self.size

def find(values, least):
    for value in values:
        if value > least: return value
    return None
)"}};
  EXPECT_THAT(replacements(fix(folder, {"a.py:8"})),
              testing::AllOf(testing::SizeIs(10), testing::Not(Contains(HasSubstr("self")))));
}

TEST(Fix, FollowsATwin) {
  const Ports ports;
  ports.write("python/ranges.py",
              ports.replaced("python/ranges.py", "high = middle", "high = low"));
  EXPECT_EQ(replacements(fix(ports, {"python/ranges.py:9"})).at(0), "            high = middle\n");
}

TEST(Fix, NamesTheCauseOfBadInput) {
  const Folder folder{{"sum.js", kSum}, {"check.js", kCheck}, {"blank.js", "let a;\n\nlet b;\n"}};
  std::filesystem::permissions(folder.write("locked.js", kSum), std::filesystem::perms::owner_read);
  const std::map<std::vector<std::string>, std::string> cases{
      {{"locked.js:3", "--pick=1"}, "read-only"},
      {{}, "name the wrong line"},
      {{"blank.js:2"}, "outside any function"},
      {{"--test=node check.js", "--coverage=check.js"}, "no lcov"},
      {{"sum.js:80"}, "no line 80"},
      {{"sum.js:3", "--test=no-such-program"}, "cannot start"},
      {{"sum.js:3", "--test=false"}, "do not see the copy"},
      {{"sum.js:3", "--pick=11"}, "no patch 11"},
      {{"sum.js:3", "--model=no/such"}, "models pull no/such"}};
  for (const auto& [arguments, cause] : cases) {
    const Outcome outcome = fix(folder, arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

TEST(Fix, TakesAHangForAFailureAndEndsItsChildren) {
  const Folder folder{{"sum.js", kSum}};
  const Outcome outcome =
      fix(folder,
          {"sum.js:3", "--timeout=1",
           "--test=grep -q 'i < values.length;' sum.js || { setsid sleep 7301 & sleep 7301; }"});
  EXPECT_THAT(replacements(outcome), Contains(kRightLoop)) << outcome.err;
  EXPECT_FALSE(is_running("730[1]"));
}

TEST(Fix, LeavesNothingBehindWhenInterrupted) {
  const Folder folder{{"sum.js", kSum}};
  const Folder scratch;
  const Outcome outcome = run(folder.path(), {"sh", "-c", R"(
    TMPDIR="$1" "$0" fix sum.js:3 --write --test 'touch "$TMPDIR/started"; sleep 7302' &
    until ls "$1"/*/tmp/started >/dev/null 2>&1; do sleep 0.05; done
    kill $!; wait $!; echo $?; ls "$1")",
                                              COGNATE_PROGRAM, scratch.path()});
  EXPECT_EQ(outcome.out, "143\n");
  EXPECT_EQ(folder.read("sum.js"), kSum);
  EXPECT_FALSE(is_running("730[2]"));
}

}  // namespace
}  // namespace cognate::tests
