// Which definitions `doc` takes, in which style, and what `--check` reports after a change.
#include <gmock/gmock.h>

#include "tests/support/folder.h"
#include "tests/support/ports.h"
#include "tests/support/program.h"

namespace cognate::tests {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

using Names = std::vector<std::string>;

std::string guarded(const std::string& name) {
  return "def " + name + "(n):\n    if n < 0:\n        raise ValueError()\n";
}

Names commented_by(const Folder& folder, Names arguments) {
  arguments.insert(arguments.begin(), {"doc", ".", "--format=json"});
  Names names;
  const auto result = run_cognate(folder.path(), arguments).json();
  for (const auto& comment : result["comments"]) names.push_back(comment["target"]["name"]);
  return names;
}

TEST(DocScope, IsThePublicInterfaceUnlessWidenedOrNarrowed) {
  const Folder folder{{"a.py", guarded("fill") + guarded("_fill")},
                      {"old/b.py", guarded("drain")},
                      {"tests/c.py", guarded("helper")}};
  commit_all(folder.path());
  EXPECT_EQ(commented_by(folder, {}), (Names{"fill", "drain"}));
  EXPECT_EQ(commented_by(folder, {"--all"}), (Names{"fill", "_fill", "drain", "helper"}));
  EXPECT_EQ(commented_by(folder, {"--exclude=old/"}), Names{"fill"});
  EXPECT_EQ(commented_by(folder, {"--mend-only"}), Names{});
  folder.write("a.py", guarded("fill") + guarded("pour"));
  EXPECT_EQ(commented_by(folder, {"--since=HEAD"}), Names{"pour"});
  EXPECT_EQ(run_cognate(folder.path(), {"doc", ".", "--check", "--since=nowhere"}).status, 2);
}

TEST(DocScope, FollowsEachLanguagesRulesOfVisibility) {
  const std::string body = "(int n) { if (n < 0) throw new Bad(); }\n";
  const std::string panics = "(n: i32) { if n < 0 { panic!(); } }\n";
  const Folder folder{
      {"com/example/A.java",
       "public class A {\n  public void shown" + body + "  void hidden" + body + "}\n"},
      {"b.hpp", "class B {\n  void hidden" + body + " public:\n  void shown" + body + "};\n"},
      {"c.rs", "pub fn shown" + panics + "pub(crate) fn hidden" + panics + "#[test]\npub fn tried" +
                   panics}};
  EXPECT_EQ(commented_by(folder, {"--no-twins"}), Names(3, "shown"));
}

TEST(DocStyle, FollowsTheProjectUnlessASettingSaysOtherwise) {
  const Folder folder{
      {"a.py", "def load(path):\n    '''Load a file.\n\n    :param path: Where it is.\n    '''\n"},
      {"b.py", guarded("check_size")}};
  EXPECT_THAT(run_cognate(folder.path(), {"doc", "b.py", "--in=."}).out,
              HasSubstr(":raises ValueError:"));
  folder.write(".cognate.toml", "[comments]\nstyle = 'numpy'\n");
  EXPECT_THAT(run_cognate(folder.path(), {"doc", "b.py"}).out, HasSubstr("Raises\n    ------"));
}

TEST(DocCheck, ReportsATagThatOnlyTheAuthorCanWrite) {
  const Folder folder{
      {"a.c", "/**\n * Waits.\n * @param a Mine.\n */\nvoid wait(int a, int b) { go(a, b); }\n"}};
  EXPECT_EQ(run_cognate(folder.path(), {"doc", ".", "--check"}).out,
            "a.c:5 wait does not document `b`\n");
}

TEST(DocCheck, ReportsACommentThatAChangeMadeStale) {
  const std::string code = "def wait(line):\n    '''Wait up to 30 seconds.'''\n    line.poll(30)\n";
  const Folder folder{{"a.py", code}};
  commit_all(folder.path());
  const auto check = [&](const std::string& text) {
    folder.write("a.py", text);
    return run_cognate(folder.path(), {"doc", ".", "--check", "--mend-only"});
  };
  EXPECT_THAT(check(with(code, "(30)", "(60)")).out, HasSubstr("mentions `30`"));
  EXPECT_EQ(check(with(code, "30", "60")).status, 0);
  EXPECT_EQ(check("LIMIT = 30\n" + with(code, "(30)", "(LIMIT)")).status, 0);
}

TEST(DocCheck, ReportsACommentBehindItsTwins) {
  const std::string said = "Adds up the marks, tripling the low ones.";
  const std::string java = with(kScoreJava, "  int score", "  /** " + said + " */\n  int score");
  const std::size_t body = kScorePython.find(":\n", kScorePython.find("def score")) + 2;
  const std::string indent =
      kScorePython.substr(body, kScorePython.find_first_not_of(' ', body) - body);
  const std::string python =
      std::string(kScorePython).insert(body, indent + "'''" + said + "'''\n");
  const Folder folder{{"java/Grader.java", java}, {"python/grader.py", python}};
  commit_all(folder.path());
  folder.write("java/Grader.java",
               with(java, "ones.", "ones, and never returns a negative total."));
  EXPECT_THAT(
      run_cognate(folder.path(), {"doc", ".", "--check", "--mend-only"}).out,
      AllOf(StartsWith("python/grader.py"), HasSubstr("behind its twin's, at java/Grader.java")));
  folder.write("python/grader.py", with(python, "ones.", "ones; never negative."));
  EXPECT_EQ(run_cognate(folder.path(), {"doc", ".", "--check", "--mend-only"}).status, 0);
}

}  // namespace
}  // namespace cognate::tests
