// What strangers' repositories hold, through every command and the server.
#include <gmock/gmock.h>

#include <regex>

#include "tests/support/language_client.h"
#include "tests/support/ports.h"
#include "tests/support/program.h"

namespace cognate::tests {
namespace {

using testing::HasSubstr;

std::string repeated(std::string_view piece, int count) {
  std::string text;
  while (count-- > 0) text += piece;
  return text;
}

// From Latin-1.
std::string utf16(std::string_view text, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char unit : text)
    bytes += big_endian ? std::string{'\0', unit} : std::string{unit, '\0'};
  return bytes;
}

// With LF for every line end.
std::string lines_of(const std::string& text) {
  return std::regex_replace(text, std::regex("\r\n?"), "\n");
}

struct Saving {
  std::string name;
  std::string (*encode)(const std::string& text);
};

const std::vector<Saving> kSavings = {
    {"Crlf", [](const std::string& text) { return with(text, "\n", "\r\n"); }},
    {"Cr", [](const std::string& text) { return with(text, "\n", "\r"); }},
    {"Bom", [](const std::string& text) { return "\xEF\xBB\xBF" + text; }},
    {"Latin1", [](const std::string& text) { return with(text, "* 3;", "* 3; // caf\xE9"); }},
    {"Utf16", [](const std::string& text) { return utf16(with(text, "\n", "\r\n"), false); }},
    {"Utf16BigEndian", [](const std::string& text) { return utf16(text, true); }}};

// A Java file, saved in one way under an awkward name, and its Python twin, among debris.
class Saved : public testing::TestWithParam<Saving> {
 protected:
  Saved() {
    folder.write(java, GetParam().encode(kScoreJava));
    folder.write("py/grader.py", kScorePython);
    folder.write("py/film.ts", repeated(std::string("G@\0\x10\xFF", 5), 400));
    std::filesystem::create_directory_symlink("..", folder / "py/loop");
    std::filesystem::create_symlink("self.py", folder / "py/self.py");
    std::filesystem::create_symlink("nowhere", folder / "py/gone.py");
  }

  Outcome cognate(const std::vector<std::string>& arguments, int status = 0) const {
    Outcome outcome = run_cognate(folder.path(), arguments);
    EXPECT_EQ(outcome.status, status) << arguments.front() << ": " << outcome.err;
    return outcome;
  }

  const Folder folder;
  const std::string java = "a b#1%20 é/Grader.JAVA";
};

TEST_P(Saved, GivesEveryCommandTheSameLines) {
  const Json place = {{"path", java},
                      {"language", "java"},
                      {"name", "score"},
                      {"start_line", 2},
                      {"end_line", 12},
                      {"class", "Grader"},
                      {"signature", "int score(int[] marks, int limit)"},
                      {"kind", "function"}};
  const auto json = [&](std::vector<std::string> arguments) {
    arguments.emplace_back("--format=json");
    return cognate(arguments).json();
  };
  const Json scan = json({"scan"});
  EXPECT_EQ(scan["groups"].at(0)["members"][0], place);
  EXPECT_EQ(scan["stats"]["files"], 2);
  EXPECT_THAT(scan["skipped"].dump(), HasSubstr("film.ts"));
  EXPECT_EQ(json({"twins", java, "py"})["pairs"].at(0)["left"], place);
  EXPECT_EQ(json({"similar", "py/grader.py:3"})["matches"].at(0)["place"], place);
  EXPECT_EQ(json({"classify", java + ":6"})["results"].at(0)["target"], place);
  EXPECT_THAT(cognate({"compare", java + ":6", "py/grader.py:3"}).out,
              testing::ContainsRegex(" 6 [^\n]*total \\+= marks"));
  EXPECT_THAT(cognate({"scan", "--format=sarif"}).out, HasSubstr("a%20b%231%2520%20%C3%A9/"));
  EXPECT_THAT(cognate({"scan", "--format=html"}).out, HasSubstr("bonus(total, limit)"));

  commit_all(folder.path());
  folder.write("py/grader.py", with(kScorePython, "== 100", "== 99"));
  const std::string drift = cognate({"drift"}, 1).out;
  EXPECT_THAT(drift, HasSubstr(java + ":7 score\n      } else if (marks[i] == 100) {\n"));
  EXPECT_THAT(drift, HasSubstr("> } else if (marks[i] == 99) {\n"));
}

TEST_P(Saved, TakesCommentsByPatchOrInPlaceAndStaysAsItWasSaved) {
  commit_all(folder.path());
  const std::string saved = folder.read(java);
  folder.write("patch", cognate({"doc", java + ":1", java + ":6", "--diff"}).out);
  EXPECT_EQ(run(folder.path(), {"git", "apply", "patch"}).status, 0);
  const std::string patched = folder.read(java);
  folder.write(java, saved);
  cognate({"doc", java + ":1", java + ":6", "--check"}, 1);
  const Json comments =
      cognate({"doc", java + ":1", java + ":6", "--write", "--format=json"}).json()["comments"];
  const std::string commented =
      lines_of(comments.at(0)["text"]) +
      with(kScoreJava, "  int score", lines_of(comments.at(1)["text"]) + "  int score");
  EXPECT_EQ(folder.read(java), GetParam().encode(commented));
  EXPECT_EQ(folder.read(java), patched);
}

TEST_P(Saved, TakesAPatchAndStaysAsItWasSaved) {
  const Json patch =
      cognate({"fix", java + ":11", "--pick=1", "--format=json"}).json()["patches"].at(0);
  ASSERT_EQ(patch["start_line"], 11);
  ASSERT_EQ(patch["end_line"], 11);
  EXPECT_EQ(folder.read(java),
            GetParam().encode(with(kScoreJava, "    return Math.min(total, 250);\n",
                                   lines_of(patch["replacement"]))));
}

TEST_P(Saved, IsFoundByTheServer) {
  LanguageClient editor;
  editor.initialize(folder.path());
  editor.open("py/grader.py");
  EXPECT_THAT(editor.messages("py/grader.py", "twin"),
              testing::ElementsAre(HasSubstr(java + ":2")));
}

INSTANTIATE_TEST_SUITE_P(Inputs, Saved, testing::ValuesIn(kSavings),
                         [](const auto& saving) { return saving.param.name; });

TEST(Inputs, PastALimitAreListedAndTheRestAreRead) {
  const Folder folder{
      {"array.c", "int f(int i) { int t[] = {\n" + repeated("1,\n", 50'000) + "}; return t[i]; }"},
      {"deep.c", "int f(void) " + repeated("{\n", 50'000) + repeated("}\n", 50'000)},
      {"chain.py", "def f(x):\n  return (x" + repeated("\n + x", 50'000) + ")\n"},
      {"functions.js", repeated("function f(x) {\n g(x + 1);\n", 3000) + repeated("}\n", 3000)},
      {"line.js", repeated("f=function(a){return a+1};", 4000)},
      {"large.go", repeated("// 123456789 123456789 12345678\n", 300'000)},
      {"a.java", kScoreJava},
      {"a.py", kScorePython}};
  const Json scan = run_cognate(folder.path(), {"scan", "--format=json"}).json();
  EXPECT_EQ(scan["groups"].size(), 1U);
  std::map<std::string, std::string> reasons;
  for (const Json& skipped : scan["skipped"]) reasons[skipped["path"]] = skipped["reason"];
  EXPECT_EQ(reasons, (std::map<std::string, std::string>{
                         {"chain.py", "nested more than 10000 levels deep"},
                         {"deep.c", "nested more than 10000 levels deep"},
                         {"functions.js", "functions nested more than 100 levels deep"},
                         {"large.go", "larger than 8 MiB"},
                         {"line.js", "minified"}}));

  LanguageClient editor;
  editor.initialize(folder.path());
  for (const char* name : {"array.c", "deep.c", "functions.js", "line.js", "large.go"}) {
    editor.open(name);
    EXPECT_THAT(editor.messages(name, "twin"), testing::IsEmpty()) << name;
  }
  editor.open("a.py");
  EXPECT_THAT(editor.messages("a.py", "twin"), testing::SizeIs(1));
}

}  // namespace
}  // namespace cognate::tests
