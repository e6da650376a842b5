// `cognate fix` on code that does not compile.
#include <gmock/gmock.h>

#include <regex>
#include <set>

#include "analysis/workspace/disk.h"
#include "support/text.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"

namespace cognate::tests {
namespace {

using testing::HasSubstr;

struct Mistake {
  std::string name;
  std::string wrong;
  std::string right;  // the first of the right answers
};

std::vector<Mistake> mistakes() {
  const std::string text =
      workspace::read_bytes(COGNATE_SOURCE_DIR "/tests/repair/fixtures/compiler_errors.txt");
  const std::regex mark("«([^]*?)¦([^]*?)(¦[^]*?)?»");
  std::vector<Mistake> all;
  for (std::size_t at = text.find("\n== "); at != std::string::npos;) {
    const std::size_t body = text.find('\n', at + 1) + 1;
    const std::size_t end = text.find("\n== ", body);
    const std::string program = text.substr(body, end - body) + "\n";
    all.push_back({text.substr(at + 4, body - at - 5), std::regex_replace(program, mark, "$1"),
                   std::regex_replace(program, mark, "$2")});
    at = end;
  }
  return all;
}

// Where an include or a blank goes is a matter of taste.
std::multiset<std::string> lines_of(const std::string& text) {
  std::multiset<std::string> lines;
  for (const std::string_view written : split(text, "\n")) {
    std::string line(written);
    std::erase(line, ' ');
    lines.insert(line);
  }
  return lines;
}

std::string written(const std::string& name, const std::string& text) {
  const Folder folder{{name, text}};
  run_cognate(folder.path(), {"fix", name, "--write"});
  return folder.read(name);
}

TEST(CompilerErrors, EverydayOnesGetWhatTheAuthorMeant) {
  ASSERT_EQ(mistakes().size(), 59U);
  for (const auto& [name, wrong, right] : mistakes()) {
    const Folder folder{{name, wrong}};
    const Outcome outcome = run_cognate(folder.path(), {"fix", name, "--pick=1"});
    EXPECT_THAT(outcome.out, HasSubstr(": error: ")) << name;
    EXPECT_EQ(lines_of(folder.read(name)), lines_of(right)) << name;
  }
}

TEST(CompilerErrors, ThereMayBeNoGoodPatch) {
  const std::string text = "int f(int n) {\n  return absent_function(n) + 1;\n}\n";
  const Folder folder{{"a.cpp", text}};
  const Outcome outcome = run_cognate(folder.path(), {"fix", "a.cpp", "--write"});
  EXPECT_EQ(outcome.out,
            "a.cpp:2: error: use of undeclared identifier 'absent_function'\n\nNo good patch.\n");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(folder.read("a.cpp"), text);
}

TEST(CompilerErrors, WhatCompilesButMeansSomethingElseIsNotWritten) {
  EXPECT_THAT(written("a.cpp", "#include <string>\nauto f() { return \"a\" + \"b\"; }\n"),
              testing::Not(HasSubstr("'")));
  for (const char* unclear :
       {"#include <stdlib.h>\nint f(char *text) {\n  int port = text;\n  return port;\n}\n",
        "int g(int, int, int);\nint f(int min, int max) { return g(min, max, mid); }\n"})
    EXPECT_EQ(written("a.c", unclear), unclear);
  EXPECT_THAT(written("a.cpp", R"(#include <memory>
void f(std::unique_ptr<int> (&all)[2]) {
  for (auto one : all) ++*one;
}
)"),
              HasSubstr("auto& one"));
}

TEST(CompilerErrors, NoPatchThatIsWrittenChangesALifetimeOrAValue) {
  for (const std::string statement :
       {"s = 'a';", "s = 0;", "s = s + 2;", "s = bytes;", "if (s = \"y\") return;"}) {
    const std::string text = "void f(void) {\n  char s[4], bytes[4];\n  " + statement + "\n}\n";
    EXPECT_EQ(written("a.c", text), text);
  }
  const auto with = [](const std::string& statement) {
    return "#include <algorithm>\n#include <memory>\nstruct B {};\nstruct D : B {};\n"
           "B* f(std::unique_ptr<B>& p, double d, int n) {\n  " +
           statement + "\n}\n";
  };
  for (const char* unclear :
       {"std::max(d, n / 2);", "std::max(d, 010);", "std::unique_ptr<B> q = new B[2];",
        "B b = new D();", "B b;\n  return b;", "struct T { Old() {} };",
        "switch (n) { case 1: std::unique_ptr<B> held; case 2: ++d; }"})
    EXPECT_EQ(written("a.cpp", with(unclear)), with(unclear));
  for (const auto& [wrong, right] :
       {std::pair{"p = new B;", "p.reset(new B);"},
        {"B b = new B();\n  return b;", "B* b = new B();\n  return b;"},
        {"int k();\n  k += 1;", "int k{};\n  k += 1;"}})
    EXPECT_EQ(written("a.cpp", with(wrong)), with(right));
}

TEST(CompilerErrors, SeveralEditsKeepTheLineEnds) {
  const Folder folder{{"a.cpp",
                       "// Sets.\r\n\r\nint count() {\r\n  set<int> items{1};\r\n  return "
                       "items.length()\r\n}\r\n"}};
  run_cognate(folder.path(), {"fix", "a.cpp", "--write"});
  EXPECT_EQ(folder.read("a.cpp"),
            "// Sets.\r\n\r\n#include <set>\r\nint count() {\r\n  std::set<int> items{1};\r\n  "
            "return items.size();\r\n}\r\n");
}

TEST(CompilerErrors, AHeaderOfTheProjectIsIncludedByADiff) {
  const Folder folder{{"shape.h", "int area(int side);\n"},
                      {"a.c", "int twice(int side) { return 2 * area(side); }\n"}};
  EXPECT_THAT(run_cognate(folder.path(), {"fix", "a.c", "--diff"}).out,
              HasSubstr("@@\n+#include \"shape.h\"\n int twice"));
}

TEST(Check, AnImportComesFromTheProjectsOtherFiles) {
  const Folder folder{
      {"a.py", "\"\"\"Doc.\"\"\"\n\nimport os\n\ndef f():\n    return area(os.sep)\n"},
      {"b.py", "from shapes import area\n"}};
  const Outcome outcome = run_cognate(
      folder.path(),
      {"fix", "--write", "--budget=16",
       "--check=grep -q 'import area' a.py || { echo \"a.py:6: undefined name 'area'\"; false; }"});
  EXPECT_THAT(outcome.out, testing::StartsWith("a.py:6: error: undefined name 'area'\n"));
  EXPECT_THAT(folder.read("a.py"), HasSubstr("\n\nfrom shapes import area\nimport os\n"));
}

}  // namespace
}  // namespace cognate::tests
