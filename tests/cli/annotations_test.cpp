// The formats for pull requests, with names that mean something in each.
#include <gmock/gmock.h>

#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"

namespace cognate::tests {
namespace {

const std::string kOddName = "a,b:`c`%\n::error::d.py";

class Annotations : public testing::Test {
 protected:
  Annotations() {
    commit_all(folder.path());
    folder.write(kOddName, replaced(kSettle, "/ 100", "/ 1000"));
  }

  Outcome drift(const std::string& format) const {
    Outcome outcome = run_cognate(folder.path(), {"drift", "--format=" + format});
    EXPECT_EQ(outcome.status, 1);
    return outcome;
  }

  const Folder folder{{kOddName, kSettle}, {"<b>.py", kSettle}};
};

TEST_F(Annotations, AWorkflowCommandStaysOneLine) {
  EXPECT_EQ(drift("github").out,
            "::warning file=a%2Cb%3A`c`%25%0A%3A%3Aerror%3A%3Ad.py,line=11,endLine=11,"
            "title=Cognate drift::Changed here, but not in <b>.py:11.\n");
}

TEST_F(Annotations, MarkdownKeepsPathsInCode) {
  EXPECT_THAT(drift("markdown").out,
              testing::MatchesRegex("- \\*\\*drift\\*\\* `` a,b:`c`%[^\n]*d.py:11 ``: "
                                    "Changed here, but not in `<b>.py:11`.\n"));
}

TEST_F(Annotations, CodeQualityAndSarifShareAFingerprint) {
  const auto issue = drift("gitlab").json().at(0);
  EXPECT_EQ(issue["location"]["path"], kOddName);
  EXPECT_EQ(issue["location"]["lines"]["begin"], 11);
  EXPECT_EQ(issue["severity"], "major");
  const auto log = drift("sarif").json()["runs"][0];
  EXPECT_EQ(log["results"][0]["partialFingerprints"]["primaryLocationLineHash"],
            issue["fingerprint"]);
  EXPECT_THAT(log["tool"]["driver"]["rules"][0]["help"]["text"].get<std::string>(),
              testing::HasSubstr("cognate port"));
}

TEST(MarkdownReport, ANameMakesNoMarkupAndMentionsNobody) {
  const std::string code =
      "f({'@ada *[x](//e)*': function(items, limit) {\n  let total = 0;\n"
      "  for (let i = 0; i < limit; i++) {\n"
      "    if (items[i] > 17 && items[i] % 2 == 0) { total += items[i] * 3; } else { total -= i; "
      "}\n"
      "  }\n  return total;\n}});\n";
  const Folder folder{{"a.js", code}, {"b.js", code}};
  EXPECT_EQ(run_cognate(folder.path(), {"scan", "--format=markdown"}).out,
            "- **exact** `a.js:1`: @&#8288;ada \\*\\[x\\](//e)\\* is an exact copy of `b.js:1`.\n");
}

}  // namespace
}  // namespace cognate::tests
