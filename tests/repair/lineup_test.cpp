// One run of the user's compiler sifts many patches.
#include "analysis/repair/trials/lineup.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "analysis/repair/trials/patch_queue.h"
#include "support/text.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/snippet.h"

namespace cognate::tests {
namespace {

using testing::HasSubstr;

constexpr std::string_view kSums = R"(class Sums {
  Sums() {
    reset();
  }
  @Override
  int first(int a) {
    return a + 1;
  }
  int second(int a) {
    return a + 2;
  }
}
)";

workspace::FilePtr sums() { return parse_snippet("Sums.java", std::string(kSums)); }

repair::Patch patch_of(const workspace::FilePtr& file, std::uint32_t line, std::string text) {
  return {.start_line = line, .end_line = line, .replacement = std::move(text), .file = file};
}

// Like a compiler, it objects to each `@Override` of a copy too.
std::string compile(const repair::Lineup& lineup) {
  const workspace::FilePtr file = workspace::edited_file(*lineup.file(), lineup.edits());
  EXPECT_TRUE(workspace::parses_as_well(file->tree, lineup.file()->tree));
  const syntax::Source& source = file->tree.source;
  std::string output;
  for (std::uint32_t line = 1; line <= source.line_count(); ++line) {
    const std::string_view text = source.text(source.line(line));
    if (contains(text, "wrong") || contains(text, "@Override"))
      output += fmt::format("Sums.java:{}: error: no\n", line);
    if (contains(text, "doubtful")) output += fmt::format("[WARNING] Sums.java:[{},5] hm\n", line);
  }
  return output;
}

TEST(Lineup, RejectsJustThePatchesThatGetAnError) {
  const workspace::FilePtr file = sums();
  std::mt19937 random(1);
  for (int round = 0; round < 50; ++round) {
    std::vector<repair::Patch> patches;
    std::vector<std::size_t> wrong;
    for (std::size_t index = 0; index < 12; ++index) {
      const std::string_view name = std::array{"wrong", "doubtful", "right"}[random() % 3];
      if (name == "wrong") wrong.push_back(index);
      patches.push_back(
          patch_of(file, random() % 2 == 0 ? 7 : 10,
                   fmt::format("{}return {};\n", random() % 2 == 0 ? "a++;\n" : "", name)));
    }
    const repair::Lineup lineup(patches);
    ASSERT_EQ(lineup.rejected_by(compile(lineup), file->path.parent_path()), wrong);
  }
}

TEST(Lineup, LeavesOutWhatNoRenamedCopyCanShow) {
  const workspace::FilePtr file = sums();
  const std::vector patches{patch_of(file, 3, "wrong();\n"),
                            patch_of(file, 9, "int second(wrong a) {\n"),
                            patch_of(sums(), 10, "return wrong;\n")};
  EXPECT_EQ(repair::Lineup(patches).size(), 0U);
}

TEST(Lineup, WhatItRejectsComesLast) {
  const Folder folder{{"a.go", "package a\n\nfunc Last(n int) int {\n\treturn n + 1\n}\n"},
                      {"test.sh",
                       "if grep -q _copy a.go; then grep -Hn \"$1\" a.go; exit 1; fi\n"
                       "grep -q func a.go && ! grep -q 'return n + 1$' a.go\n"}};
  const auto patches_if_it_rejects = [&](const std::string& text) {
    return run_cognate(folder.path(),
                       {"fix", "a.go:4", "--jobs=1", "--test=sh test.sh '" + text + "'"})
        .out;
  };
  EXPECT_THAT(patches_if_it_rejects("nothing"), HasSubstr("return n - 1\n"));
  EXPECT_THAT(patches_if_it_rejects("n - 1"),
              AllOf(HasSubstr("passes the tests"), Not(HasSubstr("return n - 1\n"))));
}

TEST(PatchQueue, LosesNoPatchThatWasSetAside) {
  const std::vector patches{patch_of(nullptr, 1, "a"), patch_of(nullptr, 1, "b")};
  repair::PatchQueue queue(patches);
  queue.set_aside(patches[0]);
  EXPECT_EQ(queue.next(), patches[1]);
  EXPECT_EQ(queue.next(), std::nullopt);
  queue.readmit_those_set_aside();
  EXPECT_EQ(queue.next(), patches[0]);
}

}  // namespace
}  // namespace cognate::tests
