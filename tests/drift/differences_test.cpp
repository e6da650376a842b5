#include "analysis/drift/differences/differences.h"

#include <gmock/gmock.h>

#include "tests/support/ports.h"
#include "tests/support/snippet.h"

namespace cognate::drift {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using namespace tests;

std::vector<std::string> against_python(std::string_view name, const std::string& text) {
  std::vector<std::string> messages;
  for (const Difference& difference :
       differences({parse_snippet(name, text), 0}, {parse_snippet("a.py", kScorePython), 0})) {
    messages.push_back(std::to_string(difference.right_line) + " " + difference.message());
  }
  return messages;
}

std::vector<std::string> after(std::string_view from, std::string_view to) {
  return against_python("A.java", with(kScoreJava, from, to));
}

TEST(Differences, FaithfulPortsHaveNone) {
  EXPECT_THAT(against_python("A.java", kScoreJava), IsEmpty());
  EXPECT_THAT(against_python("a.go", kScoreGo), IsEmpty());
  EXPECT_THAT(against_python("a.rs", kScoreRust), IsEmpty());
  EXPECT_THAT(against_python("a.ts", kScoreTypeScript), IsEmpty());
}

TEST(Differences, ListsEachKindOfMeaning) {
  EXPECT_THAT(after("* 3", "+ 3"),
              ElementsAre("6 operator: `marks[i] + 3` against `marks[i] * 3`"));
  EXPECT_THAT(after("250", "255"),
              ElementsAre("9 constant: `Math.min(total, 255)` against `min(total, 250)`"));
  EXPECT_THAT(after("] < limit", "] <= limit"),
              ElementsAre("5 bound: `marks[i] <= limit` against `marks[i] < limit`"));
  EXPECT_THAT(after("i = 0", "i = 1"),
              ElementsAre(testing::StartsWith("4 bound: `for (int i = 1;")));
  EXPECT_THAT(
      after("(total, limit)", "(limit, total)"),
      ElementsAre("8 argument order: `bonus(limit, total)` against `self.bonus(total, limit)`"));
  EXPECT_THAT(after("    int total", "    if (limit < 0) return 0;\n    int total"),
              ElementsAre("3 missing guard: `if (limit < 0)` is only on the left"));
  EXPECT_THAT(after("!this.strict", "this.strict"), ElementsAre(testing::StartsWith("5 operator")));
}

TEST(Differences, FindsOneBesideARenamedVariable) {
  EXPECT_THAT(against_python("A.java", with(with(kScoreJava, "marks", "grades"), "* 3", "* 4")),
              ElementsAre(testing::StartsWith("6 constant")));
}

TEST(Differences, LeavesOutIdiom) {
  EXPECT_THAT(after("    int total", "    if (marks == null) throw new Error();\n    int total"),
              IsEmpty());
  EXPECT_THAT(after("this.strict", "getStrict()"), IsEmpty());
  EXPECT_THAT(after("marks[i] * 3", "3 * (long) marks[i]"), IsEmpty());
  EXPECT_THAT(
      against_python("a.go",
                     with(kScoreGo, "\treturn min",
                          "\tif err := g.check(); err != nil {\n\t\treturn 0\n\t}\n\treturn min")),
      IsEmpty());
  EXPECT_THAT(
      differences(
          {parse_snippet("a.c", "void f(int n, int k) { for (int i = 0; i <= n - k; i++) g(i); }"),
           0},
          {parse_snippet("a.py", "def f(n, k):\n    for i in range(n + 1 - k):\n        g(i)\n"),
           0}),
      IsEmpty());
  const auto turned = differences(
      {parse_snippet("a.c", "int f(int n) { if (n == 1) { one(); } else { many(n); } }"), 0},
      {parse_snippet("a.py",
                     "def f(n):\n    if n != 1:\n        many(n)\n    else:\n        one()\n"),
       0});
  EXPECT_THAT(turned, IsEmpty());
}

}  // namespace
}  // namespace cognate::drift
