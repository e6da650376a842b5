// Tokens, scope, edits and their spelling, none of which needs the network.
#include <gmock/gmock.h>

#include <random>

#include "analysis/repair/candidates/line_edits.h"
#include "analysis/repair/candidates/line_format.h"
#include "analysis/repair/model/tokenizer.h"
#include "analysis/repair/patch.h"
#include "analysis/repair/reading/surroundings.h"

#include "analysis/syntax/parser.h"
#include "analysis/workspace/disk.h"
#include "support/error.h"
#include "tests/support/snippet.h"
#include "training/repair/vocabulary.h"

namespace cognate::repair {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Not;

TEST(Tokenizer, GivesAnyBytesBackAndKeepsSpecialTokensAsText) {
  const auto tokenizer = Tokenizer::parse(
      training::learn_tokenizer({{"count", 3}, {"counter", 2}, {"+=", 1}}, {"<0>"}), "test");
  EXPECT_EQ(tokenizer.encode(" count += counter").size(), 3U);
  EXPECT_THAT(tokenizer.encode("<0>"), Not(Contains(*tokenizer.special("<0>"))));
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::string text;
    for (auto left = random() % 40; left > 0; --left)
      text += random() % 2 == 0 ? " count"[random() % 6] : static_cast<char>(random());
    std::string decoded;
    for (const Token token : tokenizer.encode(text)) decoded += tokenizer.text_of(token);
    EXPECT_EQ(decoded, text);
  }
}

TEST(Tokenizer, MergesInTheOrderLearnedAndRefusesACutFile) {
  const std::string json = Tokenizer::describe({}, {{"b", "c"}, {"a", "b"}}, {});
  const auto tokenizer = Tokenizer::parse(json, "test");
  EXPECT_THAT(tokenizer.encode("abcab"),
              ElementsAre(*tokenizer.piece("a"), *tokenizer.piece("bc"), *tokenizer.piece("ab")));
  EXPECT_THAT([&] { Tokenizer::parse(json.substr(0, json.size() / 2), "cut.json"); },
              testing::ThrowsMessage<Error>(testing::StartsWith("cut.json is damaged")));
}

TEST(Lexemes, KeepLiteralsAndOperatorsWhole) {
  EXPECT_THAT(lexemes_of(R"(a//=f"x\"y"**1e-3)", tests::language("python")),
              ElementsAre("a", "//=", R"(f"x\"y")", "**", "1e-3"));
  EXPECT_THAT(lexemes_of("p->n>=1'000&&c!='\\''", tests::language("cpp")),
              ElementsAre("p", "->", "n", ">=", "1'000", "&&", "c", "!=", "'\\''"));
  EXPECT_THAT(lexemes_of("&'a x[0..=n]", tests::language("rust")),
              ElementsAre("&", "'", "a", "x", "[", "0", "..=", "n", "]"));
}

TEST(Scope, HoldsOnlyWhatIsDeclaredAndStillOpen) {
  const syntax::Tree tree = syntax::parse(R"(class A {
  int other(int foreign) { return foreign; }
  int f(int size, String label) {
    for (int gone = 0; gone < size; gone++) { size--; }
    int sum = size * 2;
    int later = sum;
    return later;
  }
})",
                                          {tests::language("java")});
  const Listing listing(tree);
  const std::size_t index = listing.index_of(5);
  const Scope scope(listing, index);
  const NameSet words = vocabulary_at(listing, index, scope, {}).words;
  EXPECT_THAT(words, testing::IsSupersetOf({"size", "label", "other", "Math"}));
  for (const char* name : {"gone", "later", "foreign"}) EXPECT_THAT(words, Not(Contains(name)));
  // A number is not replaced by a string.
  for (const Lexemes& edit : edits_of(listing, index, scope, EditKind::Variable))
    EXPECT_THAT(edit, Not(Contains("label")));
}

TEST(Edits, AreSpeltSoThatTheyReadBackTheSameInEveryLanguage) {
  std::size_t checked = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(COGNATE_SOURCE_DIR "/tests/syntax/fixtures")) {
    const auto dialect = syntax::dialect_of(entry.path());
    if (!dialect) continue;
    const syntax::Tree tree = syntax::parse(workspace::read_bytes(entry.path()), *dialect);
    const Listing listing(tree);
    for (std::size_t index = 0; index < listing.lines.size(); ++index) {
      const Gap gap{&listing, index, {index, index + 1}};
      EXPECT_EQ(patch_for(gap, gap.line()).applied_to(tree.source), tree.source.text());
      const Scope scope(listing, index);
      for (std::size_t kind = 0; kind < kEditKinds; ++kind) {
        for (const Lexemes& edit : edits_of(listing, index, scope, static_cast<EditKind>(kind))) {
          ASSERT_EQ(lexemes_of(spell(gap, edit), tree.language), edit) << entry.path();
          ++checked;
        }
      }
    }
  }
  EXPECT_GT(checked, 2000U);
}

TEST(Patches, KeepSpacingCommentsAndLineEnds) {
  const syntax::Tree tree = syntax::parse(
      "def f(a):\r\n\tif a<1:  # small\r\n\t\ta = 2\r\n\treturn a", {tests::language("python")});
  const Listing listing(tree);
  const auto patched = [&](std::size_t anchor, LineRange taken, int depth, std::string_view code) {
    return patch_for({&listing, anchor, taken},
                     {depth, lexemes_of(code, tests::language("python"))})
        .applied_to(tree.source);
  };
  EXPECT_EQ(patched(1, {1, 2}, 1, "if a <= 1 :"),
            "def f(a):\r\n\tif a<=1:  # small\r\n\t\ta = 2\r\n\treturn a");
  EXPECT_EQ(patched(2, {3, 3}, 2, "g ( - a , b [ 1 : ] )"),
            "def f(a):\r\n\tif a<1:  # small\r\n\t\ta = 2\r\n\t\tg(-a, b[1:])\r\n\treturn a");
  EXPECT_FALSE(keeps_structure({&listing, 2, {2, 3}}, {})) << "a block may not lose its only line";
}

}  // namespace
}  // namespace cognate::repair
