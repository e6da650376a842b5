// Valid code that a grammar misreads or does not look into, and code within other files.
#include <gmock/gmock.h>

#include "analysis/syntax/notebook.h"
#include "analysis/syntax/parser.h"
#include "analysis/syntax/tokens.h"
#include "support/error.h"
#include "tests/support/snippet.h"

namespace cognate::syntax {
namespace {

using tests::parse_snippet;

// Each function as "line:name", with a "?" if it has an error.
std::string functions_of(std::string_view file, const std::string& text) {
  const auto parsed = parse_snippet(file, text);
  const Tree& tree = parsed->tree;
  std::string listed;
  for (const Function& function : tree.functions) {
    listed +=
        (listed.empty() ? "" : " ") + std::to_string(tree.source.line_of(function.name.begin));
    listed.append(":").append(tree.value(function.node)).append(function.has_error ? "?" : "");
  }
  return listed;
}

std::string body_of(std::string_view file, const std::string& text) {
  const auto parsed = parse_snippet(file, text);
  return parsed->tree.dump(parsed->tree.child(parsed->tree.functions.at(0).node, Role::Body));
}

TEST(MisreadCode, ModernCpp) {
  EXPECT_EQ(functions_of("a.cpp",
                         "export module t;\nexport class S {\nint f() { return 1; }\n};\n"
                         "export template <class T> int g(T) { return 2; }\n"),
            "3:f 5:g");
  EXPECT_EQ(functions_of("a.cpp", "int f() {\n  if consteval { g(); } else { h(); }\n}\n"), "1:f");
  EXPECT_EQ(
      functions_of("a.cpp", "TEST_CASE(\"adds two\", \"[sum]\") {\n  SECTION(\"x\") { g(); }\n}\n"),
      "1:adds two");
  EXPECT_EQ(functions_of("a.cu",
                         "__global__ void f(int* a) { a[0] = 1; }\nvoid g() { f<<<1, 2>>>(0); }\n"),
            "1:f 2:g");
}

TEST(MisreadCode, BoostTests) {
  EXPECT_EQ(
      functions_of(
          "a.cpp",
          "BOOST_AUTO_TEST_SUITE(Sums)\n\nBOOST_AUTO_TEST_CASE(adds) { f(); }\n"
          "BOOST_FIXTURE_TEST_CASE(wraps, Base<A, B>) { g(); }\nBOOST_AUTO_TEST_SUITE_END()\n"),
      "3:adds 4:wraps");
}

TEST(MisreadCode, TwoHeadsOnOneBody) {
  EXPECT_EQ(
      functions_of("a.c",
                   "#ifdef W\nlong f(long a)\n#else\nint f(int a)\n#endif\n{\n  return a;\n}\n"),
      "2:f");
}

TEST(MisreadCode, MacrosAroundAFunctionOfC) {
  EXPECT_EQ(
      functions_of("a.c",
                   "int x;\nDEFINE_TYPE (A, a,\n  BASE)\n\nstatic int\nf (int a) { return a; }\n"
                   "static void ATTR_FORMAT(1,2)\ng(char* a, ...) {}\n"
                   "int h(T *a ATTRIBUTE_UNUSED, int b) { return b; }\n"),
      "6:f 8:g 9:h");
}

TEST(MisreadCode, AConditionWithinAStatement) {
  EXPECT_EQ(functions_of(
                "a.c",
                "int f(void) {\n  int a =\n#ifdef B\n    B |\n#endif\n    C;\n  return a;\n}\n"
                "#ifdef D\nint g(void) { return 1; }\n#else\nint h(void) { return 2; }\n#endif\n"),
            "1:f 10:g 12:h");
}

TEST(MisreadCode, AFunctionUnderAStringOrInAClassMadeWithNew) {
  EXPECT_EQ(
      functions_of("a.js", "f({'reads a byte': function() {}}, new (class {\n  g() {}\n})());\n"),
      "1:reads a byte 2:g");
}

TEST(MisreadCode, AConstructorThatDeclaresItsFields) {
  const std::string java = body_of("a.java", "class P { P(int x, int y) { this.x = x; } }");
  const std::string kotlin = "class P(val x: Int, y: Int)\n";
  EXPECT_EQ(functions_of("a.kt", kotlin), "1:P");
  EXPECT_EQ(body_of("a.kt", kotlin), java);
  EXPECT_EQ(
      body_of("a.php", "<?php class P { function __construct(private int $x, $y) {} }"),
      body_of("a.php", "<?php class P { function __construct(int $x, $y) { $this->x = $x; } }"));
}

TEST(MisreadCode, KotlinsTemplatesAndLabels) {
  EXPECT_EQ(body_of("a.kt", R"(fun f(a: Int) { g("$a, \$a, $1 ${a}") })"),
            R"((block (call g (string $, \$a, $1 ${} (local a) (local a)))))");
  EXPECT_EQ(body_of("a.kt", "fun f() { all@ while (a) { if (b) break@all } }"),
            body_of("a.kt", "fun f() { while (a) { if (b) break } }"));
}

TEST(MisreadCode, ABrokenLineCostsNoOtherFunctionAndIsNotForgotten) {
  const auto with_member = [](const std::string& line) {
    return "class A {\n  private var a = 0\n\n" + line +
           "\n\n  fun f(b: Int): Int {\n    return b\n  }\n}\n\nfun g() {\n  h()\n}\n";
  };
  for (const std::string line : {"  val b = a?", "  val b: =", "  private val"}) {
    EXPECT_THAT(functions_of("a.kt", with_member(line)), testing::EndsWith("6:f 11:g")) << line;
    EXPECT_GT(parse_snippet("a.kt", with_member(line))->tree.count_errors(), 0) << line;
  }
}

TEST(MisreadCode, MacroBodies) {
  EXPECT_EQ(functions_of("a.h",
                         "#define SWAP(a, b) do { \\\n  int t; \\\n  t = a; \\\n  a = b; \\\n  b = "
                         "t; \\\n} while (0)\n"),
            "1:SWAP");
  EXPECT_EQ(
      functions_of(
          "a.rs",
          "cfg_rt! {\n  pub fn f() {}\n}\nmacro_rules! make { ($t:ty) => {\n  fn g() {}\n} }\n"),
      "2:f 5:g");
}

TEST(MisreadCode, NewWordsOfCSharp) {
  EXPECT_EQ(functions_of("a.cs",
                         "class A {\nextension(string s)\n{\nint F() { return 1; }\n}\n"
                         "void G(bool async) { if (async) { H(); } }\n}\n"),
            "4:F 6:G");
}

TEST(MisreadCode, FlowStaysJavaScript) {
  const std::string text =
      "// @flow\ntype P = {| +a: ?number |};\nfunction f(a: ?number): number { return 1; }\n";
  EXPECT_EQ(functions_of("a.js", text), "3:f");
  EXPECT_EQ(parse_snippet("a.js", text)->tree.language, tests::language("javascript"));
}

TEST(MisreadCode, AModuleMadeWithNew) {
  EXPECT_EQ(
      functions_of("a.js",
                   "var a = new function() {\n  function f() {}\n  this.g = function() {};\n};\n"
                   "var b = new (function() {\n  function h() {}\n})();\n"),
      "2:f 3:g 6:h");
}

TEST(MisreadCode, ADedentedContinuation) {
  EXPECT_EQ(
      functions_of("a.py",
                   "def f(a):\n    b = (a +  # (\n  1)\n    return b\n\ndef g():\n    return 1\n"),
      "1:f 6:g");
}

TEST(MisreadCode, SwiftConditionsAmongMembers) {
  EXPECT_EQ(
      functions_of("a.swift", "struct A {\n  #if X\n  func f() {}\n  #endif\n  func g() {}\n}\n"),
      "3:f 5:g");
}

TEST(MisreadCode, SwiftOperatorsGroupAsInJava) {
  for (const std::string code :
       {"a + b.c(1) * -d[2]", "a && !b.c() || d < e.f", "a - b - c.d * (e + f).g",
        "a < b ? c : d + e.f(1)", "a * b.c - d.e / f + g"}) {
    EXPECT_EQ(body_of("a.swift", "func f() { return " + code + " }"),
              body_of("a.java", "class A { int f() { return " + code + "; } }"));
  }
}

TEST(MisreadCode, ACommaInAnIndexIsNoLayout) {
  const auto comma_is_layout = [](const std::string& code) {
    const auto file = parse_snippet("a.py", "def f(): return " + code + "\n");
    const Tokens tokens = definition_tokens(file->tree, file->tree.functions.at(0));
    return tokens.end()[-2].use == Token::Use::Layout;
  };
  EXPECT_FALSE(comma_is_layout("v[i,]"));
  EXPECT_TRUE(comma_is_layout("v[i, j,]"));
  EXPECT_TRUE(comma_is_layout("[i,]"));
}

TEST(Components, GiveTheirScriptsAtTheirLines) {
  const std::string typed =
      "<template><p>it's {{ a }}</p></template>\n<!-- <script>function no() {}</script> -->\n"
      "<script lang=\"ts\" generic=\"T extends A<B>\">\nfunction f(a: T) {}\n</script>\n";
  EXPECT_EQ(functions_of("a.vue", typed), "4:f");
  EXPECT_EQ(parse_snippet("a.vue", typed)->tree.language, tests::language("typescript"));
  const std::string plain =
      "---\nfunction f() {}\n---\n<h1>a</h1>\n<script>function g() {}</script>\n";
  EXPECT_EQ(functions_of("a.astro", plain), "2:f 5:g");
  EXPECT_EQ(parse_snippet("a.astro", plain)->tree.language, tests::language("javascript"));
}

TEST(Notebooks, GiveTheirCodeAtItsLines) {
  const std::string notebook = R"json({"cells": [
 {"cell_type": "markdown", "source": ["def no(): \"source\": x"]},
 {"cell_type": "code", "source": ["%%bash\n", "ls -l"]},
 {"cell_type": "code", "source": [
   "!pip install a\n",
   "def f():\n",
   "    return \"a\""
 ]}]})json";
  EXPECT_EQ(read_notebook(notebook, "python").code, "\n\n\n\npass\ndef f():\n    return \"a\"\n");
  EXPECT_THROW(read_notebook("{\"cells\": 1", "python"), Error);
  EXPECT_THROW(
      read_notebook(R"({"cells": [], "metadata": {"kernelspec": {"language": "R"}}})", "python"),
      Error);
}

TEST(Notebooks, HideWhatOnlyIPythonCanRun) {
  EXPECT_EQ(read_notebook(R"json({"cells": [{"cell_type": "code", "source":
"if a:\n  ! [ -e a ]\nb = !ls\nnp.sum?\nc = (a\n  % b\n  != 1)"}]})json",
                          "python")
                .code,
            "\nif a:\n  pass\nb = None\npass\nc = (a\n  % b\n  != 1)\n");
}

TEST(Scripts, AreKnownByTheirInterpreter) {
  EXPECT_EQ(dialect_of_script("#!/usr/bin/env -S A=1 python3.12 -u\n").value().language,
            tests::language("python"));
  EXPECT_EQ(dialect_of_script("#! /usr/bin/node\r\n").value().language,
            tests::language("javascript"));
  EXPECT_FALSE(dialect_of_script("#!/bin/sh\nruby a.rb\n"));
}

}  // namespace
}  // namespace cognate::syntax
