#include "analysis/drift/drift.h"

#include <gmock/gmock.h>

#include <array>

#include "analysis/port/porting.h"
#include "tests/support/ports.h"
#include "tests/support/snippet.h"

namespace cognate::drift {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using namespace tests;

class DriftTest : public testing::Test {
 protected:
  std::vector<Drift> after_java(const std::string& text) const {
    return after({{java, parse_snippet("Grader.java", text)}});
  }

  std::vector<Drift> after(const std::vector<Versions>& changed) const {
    return find_drift(changed, {.twins = &twins}, {});
  }

  static std::vector<std::string> stale_in(const std::vector<Drift>& found) {
    std::vector<std::string> places;
    for (const Drift& drift : found) {
      for (const Stale& stale : drift.stale)
        places.push_back(stale.function.file->path.filename().string() + ":" +
                         std::to_string(stale.line()));
    }
    return places;
  }

  // Each twin's changed line, or "" where the change is not offered.
  std::vector<std::string> ported(std::string_view from, std::string_view to) const {
    std::vector<std::string> lines;
    const Drift drift = after_java(with(kScoreJava, from, to)).at(0);
    for (const Stale& stale : drift.stale) {
      const auto ported = port::port_change({drift.before, drift.after}, stale.function);
      lines.emplace_back();
      if (!ported) continue;
      const syntax::Source& source = ported.result->tree().source;
      const std::string_view line =
          source.text(source.line(source.line_of(ported.edits[0].span.begin)));
      lines.back() = line.substr(line.find_first_not_of(" \t}"));
    }
    return lines;
  }

  const workspace::FilePtr java = parse_snippet("Grader.java", kScoreJava);
  const workspace::FilePtr python = parse_snippet("grader.py", kScorePython);
  const clones::TwinIndex twins{
      {java, parse_snippet("grader.go", kScoreGo), python, parse_snippet("grader.rs", kScoreRust),
       parse_snippet("grader.ts", kScoreTypeScript)},
      {}};
};

TEST_F(DriftTest, PointsAtTheMatchingLineOfEachTwin) {
  EXPECT_THAT(stale_in(after_java(with(kScoreJava, "* 3", "* 4"))),
              ElementsAre("grader.go:7", "grader.py:6", "grader.rs:6", "grader.ts:6"));
  EXPECT_THAT(stale_in(after_java(with(kScoreJava, "    return Math",
                                       "    if (total < 0) return 0;\n    return Math"))),
              ElementsAre("grader.go:12", "grader.py:9", "grader.rs:11", "grader.ts:11"));
}

TEST_F(DriftTest, NeutralEditsRaiseNothing) {
  for (const std::string& text :
       {with(kScoreJava, "total", "sum"), with(kScoreJava, "\n", " // why\r\n\r\n"),
        with(kScoreJava, "i++", "++i"), with(kScoreJava, "250", "0xFA"),
        with(kScoreJava, "this.strict", "(strict)"), with(kScoreJava, "int total", "var total"),
        with(kScoreJava, "int score", "void first() {}\n  public int grade")}) {
    EXPECT_THAT(after_java(text), IsEmpty()) << text;
  }
}

TEST_F(DriftTest, FollowingARenameRaisesNothing) {
  const std::string before = with(kScoreJava, "  int score", "  boolean strict;\n  int score");
  EXPECT_THAT(after({{parse_snippet("Grader.java", before),
                      parse_snippet("Grader.java", with(before, "strict", "harsh"))}}),
              IsEmpty());
  EXPECT_THAT(after_java(with(kScoreJava, "strict", "harsh")), testing::SizeIs(1));
}

TEST_F(DriftTest, OnlyAnEditorWaitsWhileTheFunctionIsHalfTyped) {
  const std::array changed{
      Versions{java, parse_snippet("Grader.java", with(kScoreJava, "* 3;", "* ;"))}};
  EXPECT_THAT(find_drift(changed, {.twins = &twins, .is_typing = true}, {}), IsEmpty());
  EXPECT_THAT(stale_in(find_drift(changed, {.twins = &twins}, {})),
              ElementsAre("grader.go:7", "grader.py:6", "grader.rs:6", "grader.ts:6"));
}

TEST_F(DriftTest, ACastInATwinDoesNotMakeUpForAChange) {
  const auto found =
      after({{java, parse_snippet("Grader.java", with(kScoreJava, "* 3", "* 4"))},
             {python, parse_snippet("grader.py", with(kScorePython, "250", "250.0"))}});
  EXPECT_THAT(stale_in(found), testing::Contains("grader.py:6"));
}

TEST_F(DriftTest, ATwinThatFollowsIsNotStale) {
  const auto found =
      after({{java, parse_snippet("Grader.java", with(kScoreJava, "* 3", "* 4"))},
             {python, parse_snippet("grader.py", with(kScorePython, "* 3", "* 4"))}});
  EXPECT_THAT(stale_in({found.at(0)}), ElementsAre("grader.go:7", "grader.rs:6", "grader.ts:6"));
}

TEST_F(DriftTest, CatchingUpWithTheTwinsRaisesNothing) {
  EXPECT_THAT(
      after({{parse_snippet("Grader.java", with(kScoreJava, "] < limit", "] <= limit")), java}}),
      IsEmpty());
}

TEST_F(DriftTest, FollowsAFunctionThatMovedAndChanged) {
  const auto found = after(
      {{java, nullptr}, {nullptr, parse_snippet("Other.java", with(kScoreJava, "250", "300"))}});
  EXPECT_EQ(found.at(0).after.file->path.filename(), "Other.java");
}

TEST_F(DriftTest, CarriesAnOperatorOverInEachSpelling) {
  EXPECT_THAT(ported("] < limit", "] <= limit"),
              ElementsAre("if limit >= marks[i] && !g.strict {",
                          "if marks[i] <= limit and not self.strict:",
                          "if marks[i] <= limit && !self.strict {",
                          "if (marks[i] <= limit && !this.strict) {"));
  EXPECT_EQ(ported("&&", "||").at(1), "if marks[i] < limit or not self.strict:");
  EXPECT_EQ(ported("== 100", "!= 100").at(3), "else if (marks[i] !== 100) {");
  EXPECT_THAT(ported("i < marks", "i <= marks"),
              ElementsAre("for i := 0; i <= len(marks); i++ {",
                          "for i in range(0, len(marks) + 1):", "for i in 0..=marks.len() {",
                          "for (let i = 0; i <= marks.length; i++) {"));
}

TEST_F(DriftTest, CarriesConstantsNamesAndConditionsOver) {
  EXPECT_EQ(ported("* 3", "* 5").at(2), "total += marks[i] * 5i64;");
  EXPECT_EQ(ported("min(total", "min(limit").at(1), "return min(limit, 250)");
  EXPECT_THAT(ported("== 100)", "== 100 && marks.length > 2)"),
              ElementsAre("else if marks[i] == 100 && len(marks) > 2 {",
                          "elif marks[i] == 100 and len(marks) > 2:",
                          "else if marks[i] == 100 && marks.len() > 2 {",
                          "else if (marks[i] === 100 && marks.length > 2) {"));
}

TEST_F(DriftTest, OffersNoEditThatCouldBreakTheTwin) {
  const auto none = testing::Each("");
  EXPECT_EQ(ported("* 3", "/ 3").at(1), "");  // Python rounds negative numbers otherwise
  EXPECT_THAT(ported("== 100", "== this.perfect"), none);  // a name that the twins lack
  EXPECT_THAT(ported("* 3", "* 2.5"), none);               // another type
  EXPECT_EQ(ported("total = 0", "total = -1").at(2), "");  // Rust's may be unsigned
}

TEST_F(DriftTest, OffersNoEditThatMeansSomethingElseOrLosesAToken) {
  const auto none = testing::Each("");
  EXPECT_THAT(ported("* 3", "* 3 * 1000000"), none);  // overflows in some
  EXPECT_THAT(ported("* 3", "* 3000000"), none);
  EXPECT_THAT(ported("* 3", "* 4.0"), none);  // the tree reads that as 4
  EXPECT_THAT(ported("* 3", "* (short) limit"), none);
  EXPECT_THAT(ported("== 100)", "== 100 && marks)"), none);  // not a truth value
  // Rust's length cannot go below 0.
  EXPECT_EQ(ported("marks[i] == 100", "marks[i] == marks.length - 1").at(2), "");
}

TEST(Drift, NamesACopyInTheSameLanguage) {
  const auto first = parse_snippet("a.py", kScorePython);
  const clones::CopyIndex copies(
      {first, parse_snippet("b.py", with(with(kScorePython, "total", "points"), "250", "90"))}, {},
      {});
  const auto drift_after = [&](std::string_view from, std::string_view to) {
    return find_drift(
        std::array{Versions{first, parse_snippet("a.py", with(kScorePython, from, to))}},
        {.copies = &copies}, {});
  };
  EXPECT_EQ(drift_after("== 100", ">= 100").at(0).stale.at(0).line(), 7);
  EXPECT_EQ(drift_after("== 100", "is 100").at(0).stale.at(0).line(), 7);
  EXPECT_THAT(drift_after("250", "260"), IsEmpty()) << "the copies already differ there";
}

}  // namespace
}  // namespace cognate::drift
