// `doc`, `train comments` and `eval comments`, as a user runs them.
#include <gmock/gmock.h>

#include "tests/support/folder.h"
#include "tests/support/ports.h"
#include "tests/support/program.h"

namespace cognate::tests {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const std::string kIdle = "void stop() {}\n";

TEST(Doc, BorrowsFromATwinWithItsOwnParameterNames) {
  const Folder folder{{"java/Grader.java", with(kScoreJava, "  int score", R"(  /**
   * Adds up the marks, tripling those under {@code limit}.
   *
   * @param limit the lowest mark that counts once
   * @return the total, or {@code null}
   */
  int score)")},
                      {"python/grader.py", with(kScorePython, "limit", "cutoff")}};
  const auto comment = run_cognate(folder.path(), {"doc", "python/grader.py:3", "--format", "json"})
                           .json()["comments"]
                           .at(0);
  EXPECT_EQ(comment["source"], "twin");
  EXPECT_EQ(comment["summary"], "Add up the marks, tripling those under cutoff.");
  EXPECT_THAT(comment["text"].get<std::string>(),
              AllOf(HasSubstr("cutoff: The lowest mark that counts once."),
                    HasSubstr("The total, or `None`.")));
}

TEST(Doc, CommentsAHeaderFromTheBodyElsewhere) {
  const std::string body =
      "#include \"tank.h\"\nvoid Tank::fill(int litres) {\n  if (litres < 0) throw RangeError();\n "
      " level += litres;\n}\n";
  const Folder folder{{"include/tank.h", "class Tank {\n  void fill(int litres);\n};\n"},
                      {"src/tank.cpp", body}};
  EXPECT_EQ(run_cognate(folder.path(), {"doc", ".", "--write"}).status, 0);
  EXPECT_THAT(folder.read("include/tank.h"),
              HasSubstr("@throws RangeError if `litres` is negative"));
  EXPECT_EQ(folder.read("src/tank.cpp"), body);
  EXPECT_THAT(run_cognate(folder.path(), {"doc", "src/tank.cpp:3"}).err,
              HasSubstr("fill has a comment at include/tank.h:"));
}

TEST(Doc, KeepsEncodingLineEndsAndPermissions) {
  const auto wide = [](const std::string& text) {
    std::string bytes = "\xFF\xFE";
    for (const char c : text) bytes.append({c, '\0'});
    return bytes;
  };
  const std::string code = "void stop() {}\r\nchar* s = \"\xE9\";";
  const std::string comment = "/** Do nothing. */\r\n";
  const std::string mark = "\xEF\xBB\xBF";
  const Folder folder{{"latin.c", code}, {"marked.c", mark + code}, {"wide.c", wide(code)}};
  std::filesystem::permissions(folder / "latin.c", std::filesystem::perms::owner_all);
  EXPECT_EQ(run_cognate(folder.path(), {"doc", "latin.c", ".", "--write"}).status, 0);
  EXPECT_EQ(folder.read("latin.c"), comment + code);
  EXPECT_EQ(folder.read("marked.c"), mark + comment + code);
  EXPECT_EQ(folder.read("wide.c"), wide(comment + code));
  EXPECT_EQ(std::filesystem::status(folder / "latin.c").permissions(),
            std::filesystem::perms::owner_all);
}

TEST(Doc, ItsPatchAppliesAndSatisfiesTheCheck) {
  const Folder folder{{"a.c", kIdle}};
  commit_all(folder.path());
  EXPECT_EQ(run_cognate(folder.path(), {"doc", "a.c", "--check"}).status, 1);
  folder.write("patch", run_cognate(folder.path(), {"doc", "a.c", "--diff"}).out);
  EXPECT_EQ(folder.read("a.c"), kIdle);
  EXPECT_EQ(run(folder.path(), {"git", "apply", "patch"}).status, 0);
  EXPECT_EQ(run_cognate(folder.path(), {"doc", "a.c", "--check"}).status, 0);
}

TEST(Doc, WritesNothingAfterBadInput) {
  const Folder folder{{"a.c", kIdle}, {"b.c", "int x;\n"}};
  const Outcome outcome = run_cognate(folder.path(), {"doc", "a.c", "b.c:1", "--write"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("b.c:1: no function or class"));
  std::filesystem::permissions(folder / "a.c", std::filesystem::perms::owner_read);
  EXPECT_THAT(run_cognate(folder.path(), {"doc", "a.c", "--write"}).err, HasSubstr("read-only"));
  EXPECT_EQ(folder.read("a.c"), kIdle);
}

// No noun is in both repositories, so the network can only get them right by copying.
TEST(CommentTraining, LearnsToCopyFromTheCode) {
  const Folder folder;
  std::string manifest;
  for (const std::string role : {"train", "benchmark"}) {
    std::string code;
    for (int index = 0; index < (role == "train" ? 600 : 5); ++index) {
      const std::string noun = role.substr(0, 2) + static_cast<char>('a' + (index % 26)) +
                               static_cast<char>('a' + (index / 26));
      code += "/** Flush the given " + noun + ". */\nvoid flush_" + noun + "(void);\n";
    }
    folder.write("repositories/owner/" + role + "/a.h", code);
    commit_all(folder / ("repositories/owner/" + role));
    manifest += "[[source]]\nrepository = 'owner/" + role +
                "'\ncommit = 'HEAD'\nlicence = 'MIT'\nrole = '" + role +
                "'\nuse = 'documented'\nparts.c = ['.']\n";
  }
  folder.write("manifest.toml", manifest);
  EXPECT_THAT(run_cognate(folder.path(), {"corpus", "--manifest", "manifest.toml", "--repositories",
                                          "repositories", "--only", "comments"})
                  .out,
              HasSubstr("600 documented functions"));
  ASSERT_EQ(run_cognate(folder.path(), {"train", "comments", "-o", "weights", "--steps", "28",
                                        "--learning-rate", "0.02", "--jobs", "1"})
                .status,
            0);
  const auto scores =
      run_cognate(folder.path(), {"eval", "comments", "--model", "weights", "--format", "json"})
          .json()["languages"]["c"];
  EXPECT_GT(scores["cognate"]["bleu"], 90);
  EXPECT_LT(scores["retrieval"]["bleu"], 70);
}

}  // namespace
}  // namespace cognate::tests
