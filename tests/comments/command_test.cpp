// `doc`, `train comments` and `eval comments`, as a user runs them.
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analysis/comments/learning/proposals.h"
#include "analysis/weights.h"
#include "tests/support/folder.h"
#include "tests/support/ports.h"
#include "tests/support/program.h"
#include "tests/support/snippet.h"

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

TEST(Doc, PatchesWhatItWouldWriteThoughOneCommentLeadsToAnother) {
  const Folder folder{{"Tank.java", R"(public class Tank {
  public void flush(int seconds) { rinse(); drain(seconds); }
  /**
   * Opens the valve.
   *
   * @param seconds how long fuel may flow
   */
  public void open(int seconds) { valve.hold(seconds); }
  public void drain(int seconds) { warn(); open(seconds); }
  public void fill(int litres) { if (litres < 0) throw new RangeError(); level += litres; }
}
)"},
                      {"Port.java", "public interface Port {}\n"},
                      {"SerialPort.java", "public interface SerialPort extends Port {}\n"}};
  commit_all(folder.path());
  folder.write("comments.patch", run_cognate(folder.path(), {"doc", ".", "--diff"}).out);
  run_cognate(folder.path(), {"doc", ".", "--write"});
  EXPECT_THAT(folder.read("Port.java"), HasSubstr("Extended by {@code SerialPort}."));
  EXPECT_EQ(run_cognate(folder.path(), {"doc", ".", "--diff"}).out, "");
  EXPECT_EQ(run(folder.path(), {"git", "apply", "--reverse", "comments.patch"}).status, 0);
  EXPECT_EQ(run(folder.path(), {"git", "diff"}).out, "");
}

TEST(Doc, TakesASubclassForTheExceptionThatIsDocumented) {
  const auto check = [](const std::string& base) {
    const Folder folder{
        {"a.py", "class Late(" + base +
                     "):\n    pass\n\ndef ship(day):\n    \"\"\"Ships.\n\n    Raises:\n        "
                     "Failure: If late.\n    \"\"\"\n    if day > 5:\n        raise Late()\n"}};
    return run_cognate(folder.path(), {"doc", ".", "--check", "--mend-only"}).status;
  };
  EXPECT_EQ(check("Failure"), 0);
  EXPECT_EQ(check("ValueError"), 1);
}

TEST(Doc, CommentsAHeaderFromTheBodyElsewhere) {
  const std::string body =
      "#include \"tank.h\"\nvoid Tank::fill(int litres) {\n  if (litres < 0) throw RangeError();\n "
      " level += litres;\n}\n";
  const Folder folder{{"include/tank.h", "class Tank {\n public:\n  void fill(int litres);\n};\n"},
                      {"src/tank.cpp", body}};
  EXPECT_EQ(run_cognate(folder.path(), {"doc", ".", "--write"}).status, 0);
  EXPECT_THAT(folder.read("include/tank.h"), HasSubstr("if `litres` is negative"));
  EXPECT_EQ(folder.read("src/tank.cpp"), body);
  EXPECT_THAT(run_cognate(folder.path(), {"doc", "src/tank.cpp:3"}).err,
              HasSubstr("fill has a comment at include/tank.h:"));
}

TEST(Doc, GivesAFunctionOneCommentHoweverOftenItIsDeclared) {
  const std::string body = "int parse(int text) { if (text < 0) return 0; return text; }\n";
  const std::string prototype = "void stop();\n";
  const Folder folder{{"a.h", "/** Mine. */\nAPI(int) parse(int text);\n"},
                      {"a.c", body + kIdle},
                      {"unix.h", prototype},
                      {"windows.h", prototype}};
  run_cognate(folder.path(), {"doc", ".", "--write", "--all"});
  EXPECT_EQ(folder.read("a.c"), body + kIdle);
  EXPECT_EQ(folder.read("unix.h"), "/** Do nothing. */\n" + prototype);
  EXPECT_EQ(folder.read("windows.h"), prototype);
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

TEST(Doc, ItsPatchAppliesInASubfolderAndEqualsWhatIsWritten) {
  const std::string code =
      "/**\n * Mine.\n * @param b B.\n */\nvoid f(int size, int b) {}\n\n" + kIdle;
  std::string wide = "\xFF\xFE";
  for (const char c : code) wide.append({c, '\0'});
  const std::pair<std::string, std::string> files[] = {
      {"plain.c", code},
      {"with space.c", "\xEF\xBB\xBF" + kIdle},
      {"quo\"te.c", "int a;\r\nvoid stop() {}\r\nint b;\r\nvoid halt() {}"},
      {"old_mac.c", "int a;\rvoid stop() {}\rvoid halt() {}\r"},
      {"wide.c", wide}};
  const std::vector<std::string> tools[] = {{"git", "apply", "../patch"},
                                            {"patch", "-p1", "-i", "../patch"}};
  for (const auto& tool : tools) {
    const Folder folder;
    for (const auto& [name, bytes] : files) {
      folder.write("patched/" + name, bytes);
      folder.write("written/" + name, bytes);
    }
    commit_all(folder.path());
    folder.write("patch", run_cognate(folder / "patched", {"doc", ".", "--diff"}).out);
    EXPECT_EQ(run(folder / "patched", tool).status, 0) << tool[0];
    run_cognate(folder / "written", {"doc", ".", "--write"});
    for (const auto& [name, bytes] : files) {
      EXPECT_NE(folder.read("patched/" + name), bytes) << name;
      EXPECT_EQ(folder.read("patched/" + name), folder.read("written/" + name)) << name;
    }
    folder.write("above.c", kIdle);
    const Outcome above = run_cognate(folder / "patched", {"doc", "../above.c", "--diff"});
    EXPECT_THAT(above.out, testing::StartsWith("--- a/above.c\n"));
    EXPECT_THAT(above.err, HasSubstr("apply this patch in"));
  }
}

TEST(Doc, KeepsHardLinksAndOwners) {
  const Folder folder{{"a.c", kIdle}, {"owned.c", kIdle}};
  std::filesystem::create_hard_link(folder / "a.c", folder / "b.c");
  const uid_t owner = geteuid() == 0 ? 1234 : geteuid();
  ASSERT_EQ(chown((folder / "owned.c").c_str(), owner, -1), 0);
  EXPECT_EQ(run_cognate(folder.path(), {"doc", ".", "--write"}).status, 0);
  for (const char* name : {"a.c", "b.c", "owned.c"})
    EXPECT_EQ(folder.read(name), "/** Do nothing. */\n" + kIdle);
  EXPECT_TRUE(std::filesystem::equivalent(folder / "a.c", folder / "b.c"));
  struct stat status{};
  ASSERT_EQ(stat((folder / "owned.c").c_str(), &status), 0);
  EXPECT_EQ(status.st_uid, owner);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 3);
}

TEST(Doc, CheckFailsIfItReadNothing) {
  const Folder folder;
  folder.write("a.lua", "return 1\n");
  const Outcome outcome = run_cognate(folder.path(), {"doc", ".", "--check"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("1 file in Lua was not read"));
}

TEST(Doc, LosesNothingWhenAWriteFails) {
  const std::string code = kIdle + std::string(4096, '\n');
  const Folder folder{{"a.c", code}};
  std::filesystem::create_hard_link(folder / "a.c", folder / "a.link");
  const Outcome outcome =
      run(folder.path(),
          {"sh", "-c", "trap '' XFSZ; ulimit -f 2; exec \"$0\" doc a.c --write --no-cache",
           COGNATE_PROGRAM});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("cannot write a.c"));
  EXPECT_EQ(folder.read("a.c"), code);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST(Doc, MendsATagOnlyOnceGitShowsWhatBecameOfIt) {
  const auto code = [](const std::string& tag, const std::string& name) {
    return "/**\n * Waits.\n * @param " + tag + " Mine.\n */\nvoid wait(int " + name +
           ") { sleep(" + name + "); }\n";
  };
  const Folder folder{{"new.c", code("delay", "seconds")}, {"old.c", code("delay", "delay")}};
  commit_all(folder.path());
  folder.write("old.c", code("delay", "span"));
  commit_all(folder.path());
  folder.write("old.c", code("delay", "seconds"));
  EXPECT_THAT(run_cognate(folder.path(), {"doc", ".", "--write"}).err, HasSubstr("doc --check"));
  EXPECT_EQ(folder.read("old.c"), code("seconds", "seconds"));
  EXPECT_EQ(folder.read("new.c"), code("delay", "seconds"));
  const Outcome check = run_cognate(folder.path(), {"doc", ".", "--check"});
  EXPECT_EQ(check.status, 1);
  EXPECT_EQ(check.out, "new.c:5 wait documents `delay`, which is not one of its parameters\n");
  EXPECT_EQ(run_cognate(folder.path(), {"doc", ".", "--format", "json"})
                .json()["mismatches"]
                .at(0)["target"]["name"],
            "wait");
}

TEST(Doc, LeavesDocstringsThatAnotherFilePrints) {
  const std::string code =
      "def parse_text(text):\n    if text is None:\n        return 0\n    go(text)\n";
  const Folder folder{
      {"main.py",
       "import commands\nfor name, run in getmembers(commands):\n    print(run.__doc__)\n"},
      {"commands.py", code},
      {"helpers.py", code}};
  EXPECT_THAT(run_cognate(folder.path(), {"doc", ".", "--write"}).err,
              HasSubstr("left 1 definition"));
  EXPECT_EQ(folder.read("commands.py"), code);
  EXPECT_THAT(folder.read("helpers.py"), HasSubstr("Parse"));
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
  EXPECT_LT(scores["template"]["bleu"], 70);

  ASSERT_EQ(run_cognate(folder.path(),
                        {"train", "comment-judge", "-o", "judge", "--steps", "200", "--jobs", "1"})
                .status,
            0);
  const comments::Judge judge(read_weights(folder / "judge", comments::Judge::kContent));
  const auto file = parse_snippet(
      "a.h", "/** Flush the given pipe. */\nvoid flush_pipe(void);\nvoid flush_sink(void);\n");
  const comments::SymbolIndex project({file});
  const comments::Precedents precedents({file}, project, {});
  const comments::Function function{project.outline(file).at(1), nullptr};
  comments::Proposer proposer(function, project, precedents, comments::Mood::Commands);
  std::vector proposals{proposer.of_stranger("Flush the given pipe"),
                        proposer.of_stranger("Flush the given sink")};
  judge.weigh(proposals);
  EXPECT_EQ(proposals[0].text, "Flush the given sink");
  EXPECT_GT(proposals[0].truth, 0.5);
  EXPECT_LT(proposals[1].truth, 0.5);
}

}  // namespace
}  // namespace cognate::tests
