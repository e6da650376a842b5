// The edit network: what it reads, its moves, and what the built-in weights know.
#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "analysis/repair/edits/draft.h"
#include "analysis/repair/edits/edit_model.h"
#include "models/files/library.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"

namespace cognate::tests {
namespace {

using repair::Lexemes;
using testing::Contains;
using testing::ElementsAre;

std::vector<std::string> lines_of(const std::string& text, const std::string& language) {
  const syntax::Source source(text);
  const repair::LexedFile file(source, *syntax::language_named(language));
  std::vector<std::string> lines;
  for (const repair::LexedFile::Row& row : file.rows) {
    lines.push_back(std::to_string(row.number));
    for (const std::string& lexeme : file.lexemes_of(row)) lines.back() += " " + lexeme;
  }
  return lines;
}

std::vector<std::string> patches_for(const std::string& name, const std::string& text, int line) {
  const Folder folder{{name, text}};
  const Outcome outcome =
      run_cognate(folder.path(), {"fix", name + ":" + std::to_string(line), "--format=json"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  std::vector<std::string> all;
  const nlohmann::json report = outcome.json();
  for (const nlohmann::json& patch : report.at("patches")) all.push_back(patch.at("replacement"));
  return all;
}

TEST(LexedFile, LeavesOutCommentsAndTheRestOfLongStrings) {
  EXPECT_THAT(lines_of("a = \"/*\"; // b\r\n/* c\r\n * d */ e();\r\n/* open", "java"),
              ElementsAre("1 a = \"/*\" ;", "3 e ( ) ;"));
  EXPECT_THAT(lines_of("x = r'''one\ntwo # '''\ny = a // 2  # half\n", "python"),
              ElementsAre("1 x = r'''one", "3 y = a // 2"));
}

TEST(Draft, TheMovesBetweenTwoLinesLeadFromOneToTheOther) {
  std::mt19937 random(1);
  const auto any_line = [&] {
    repair::Draft::Ids ids(1 + (random() % 9));
    std::ranges::generate(ids, [&] { return 1 + (random() % 4); });
    return ids;
  };
  int replayed = 0;
  for (int round = 0; round < 3000; ++round) {
    const repair::Draft::Ids old = any_line();
    const repair::Draft::Ids fresh = any_line();
    repair::Draft draft;
    for (const repair::Move move : repair::moves_between(old, fresh))
      draft = draft.after(move, old);
    if (!draft.is_finished) continue;
    ASSERT_EQ(draft.line, fresh);
    ++replayed;
  }
  EXPECT_GT(replayed, 2800);
}

TEST(Precedents, SurviveTheirBytesAndRefuseOthers) {
  const repair::Precedents precedents({"a", "b"}, {{7, 0, 0b11}, {5, 0, 0b11}, {7, 1, 0b111}});
  std::vector<std::uint8_t> bytes = precedents.bytes();
  const auto read = repair::Precedents::parse(bytes);
  ASSERT_TRUE(read);
  ASSERT_EQ(read->after(7).size(), 2);
  EXPECT_EQ(read->text_of(read->after(7).front()), "b");
  EXPECT_FALSE(read->is_common("c"));
  bytes.erase(bytes.begin(), bytes.begin() + 2);
  EXPECT_FALSE(repair::Precedents::parse(bytes));
}

TEST(EditModel, GivesProbabilitiesForAnyRunOfLexemes) {
  const repair::EditModel model(models::weights_path("repair-edits"));
  const Lexemes pieces{"(", ")",         "[",  "]", "{", "a",  "a_b", "_",
                       "1", "999999999", "'s", ".", ",", "\n", "\xFF"};
  std::mt19937 random(2);
  for (int round = 0; round < 150; ++round) {
    std::string text = pieces[random() % 5];
    for (auto count = random() % 30; count > 0; --count)
      text += " " + pieces[random() % pieces.size()];
    const syntax::Source source(text);
    const repair::LexedFile file(source, syntax::all_languages()[round % syntax::kLanguageCount]);
    double total = 0;
    for (const auto& [line, log_probability] : model.edits_of(file, file.rows.back().number, 6))
      total += std::exp(log_probability);
    ASSERT_THAT(total, testing::AllOf(testing::Gt(0), testing::Le(1.001))) << text;
  }
}

TEST(Edits, TakeAConditionFromALikePlace) {
  EXPECT_THAT(patches_for("a.py", R"(def start(job):
    if job.is_ready and not job.paused:
        job.run()

def resume(job):
    if job.is_ready:
        job.wake()
)",
                          6),
              Contains("    if job.is_ready and not job.paused:\n"));
}

TEST(Edits, KnowWhatPeopleOftenForget) {
  EXPECT_THAT(
      patches_for("a.py",
                  "def show(counts):\n    for key, value in counts:\n        print(key, value)\n",
                  2),
      Contains("    for key, value in counts.items():\n"));
}

TEST(Edits, ReachImportsAndDirectives) {
  EXPECT_THAT(
      patches_for(
          "a.py",
          "import os\nfrom shapes import Circle\n\ndef make():\n    return Circle(1), Square(2)\n",
          2),
      Contains("from shapes import Circle, Square\n"));
  EXPECT_THAT(patches_for("a.c",
                          "#ifdef HAVE_PIPES\nint a;\n#endif\n#ifdef HAVE_PIPE\nint "
                          "b;\n#endif\n#ifdef HAVE_PIPES\nint c;\n#endif\n",
                          4),
              Contains("#ifdef HAVE_PIPES\n"));
}

}  // namespace
}  // namespace cognate::tests
