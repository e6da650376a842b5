#include "analysis/syntax/parser.h"

#include <gmock/gmock.h>

#include "analysis/syntax/declarations.h"
#include "analysis/syntax/words.h"
#include "support/error.h"
#include "tests/support/snippet.h"

namespace cognate::syntax {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using tests::parse_snippet;

std::vector<std::string> sound_functions(std::string_view name, std::string text) {
  std::vector<std::string> names;
  for (const auto& function : workspace::functions_in({parse_snippet(name, std::move(text))})) {
    if (!function.function().has_error) names.emplace_back(function.name());
  }
  return names;
}

TEST(Parser, ExtensionsSelectALanguageInAnyCase) {
  EXPECT_EQ(dialect_of("a/B.JAVA").value().language, tests::language("java"));
  EXPECT_EQ(dialect_of("b.Cc").value().language, tests::language("cpp"));
  EXPECT_FALSE(dialect_of("b.css"));
  EXPECT_FALSE(dialect_of("Makefile"));
}

TEST(Parser, AHeaderIsCUnlessItUsesCpp) {
  EXPECT_EQ(parse_snippet("a.h", "static int f(int x) { return x; }")->tree.language,
            tests::language("c"));
  EXPECT_EQ(parse_snippet("a.h", "namespace n { int f(int x) { return x; } }")->tree.language,
            tests::language("cpp"));
}

TEST(Parser, NumbersAreComparedByValue) {
  const auto file =
      parse_snippet("a.cpp", "int a[] = {255, 0xFFu, 0377, 0b11111111, 255.0f, 2'55LL};");
  int numbers = 0;
  for (NodeId id = 0; id < file->tree.nodes.size(); ++id)
    numbers += static_cast<int>(file->tree.value(id) == "255");
  EXPECT_EQ(numbers, 6);
}

TEST(Parser, MacrosAndSplitBranchesDoNotHideFunctions) {
  EXPECT_THAT(sound_functions("a.cpp", R"src(
API_EXPORT int first(int x) {
#ifdef FAST
  if (x > 0) {
#else
  if (x > 1) {
#endif
    return x;
  }
  return 0;
}
class API_EXPORT Box { int second() const LOCKS_EXCLUDED(mutex) { return R"(})"[0]; } };
)src"),
              ElementsAre("first", "second"));
}

TEST(Parser, CallingConventionsDoNotHideFunctionsOrTheirResults) {
  const std::string text = R"src(
__declspec(dllexport) int WINAPI first(int x) { return x; }
JNIEXPORT void JNICALL second(JNIEnv* env) { use(env); }
EXPORT BOOL CALLBACK third(HWND window) { return show(window); }
const char* ZEXPORT fourth(void) { return "4"; }
static BOOL fifth(void) { return 5; }
EXPORT DWORD sixth(void) { return 6; }
)src";
  for (const char* name : {"a.c", "a.cpp"}) {
    EXPECT_THAT(sound_functions(name, text),
                ElementsAre("first", "second", "third", "fourth", "fifth", "sixth"));
    std::vector<std::string> results;
    for (const Declaration& each : declarations_in(text, dialect_of(name).value()).found)
      results.push_back(each.result);
    EXPECT_THAT(results, ElementsAre("int", "void", "BOOL", "char*", "BOOL", "DWORD"));
  }
}

TEST(Parser, ReadsValidCodeThatTheGrammarsDoNotKnow) {
  EXPECT_THAT(sound_functions("A.java", R"src(class A {
  int first(int caf\u00e9) { return caf\u00e9 + '\u0041' + "\\u007b \u0022".length(); }
  int second(int n) \u007b return n\uu003b \u007d
})src"),
              ElementsAre("first", "second"));
  EXPECT_THAT(sound_functions("a.py", "def first(caf\xE9):\n  return caf\xE9 + 1\n"),
              ElementsAre("first"));
  EXPECT_THAT(sound_functions("a.h", "int first(int new, int template) { return new + template; }"),
              ElementsAre("first"));
  EXPECT_THAT(sound_functions("a.c", R"src(
int first(int n) {
#if 0 /* notes */
  This doesn't work {
#ifdef X
#endif
#else
  n++;
#endif
  return n;
}
int second(void) { return 0; }
)src"),
              ElementsAre("first", "second"));
}

TEST(Parser, ReadsOldPythonAndNewJava) {
  EXPECT_THAT(sound_functions("a.py",
                              "def first((a, b)):\n  print >>f, ur'a'\n  try:\n    exec a in b\n"
                              "  except E, e:\n    raise E, `a` <> 0777L\n"),
              ElementsAre("first"));
  EXPECT_THAT(sound_functions("A.java", R"src(record Point(int x) {
  String first() { return """
    a " } {
    """; }
  void second() throws E { try (var in = open(); Reader r = x) { use(in); } }
})src"),
              ElementsAre("first", "second"));
}

TEST(Parser, ShadowedVariablesAreBoundApart) {
  const auto file = parse_snippet(
      "a.java", "class A { void f(int x) { { int y = x; } { int y = this.x; g(y); } h(y); } }");
  std::vector<int> bindings;
  for (NodeId id = 0; id < file->tree.nodes.size(); ++id) {
    if (file->tree.value(id) == "x" || file->tree.value(id) == "y")
      bindings.push_back(file->tree[id].binding);
  }
  EXPECT_THAT(bindings, ElementsAre(1, 2, 1, 3, 0, 3, 0));
}

TEST(Parser, RefusesInputPastItsLimits) {
  const std::string deep = "x = " + std::string(50000, '(') + "1" + std::string(50000, ')');
  EXPECT_THAT([&] { parse(deep, {tests::language("javascript")}); },
              ThrowsMessage<Error>(HasSubstr("nested more than")));
  EXPECT_THAT([] { parse(std::string(kMaxSourceBytes + 1, ' '), {}); },
              ThrowsMessage<Error>(HasSubstr("larger than")));
  EXPECT_THAT([] { decode(std::string("\xFF\xFE\x00\xD8", 4)); },
              ThrowsMessage<Error>(HasSubstr("UTF-16")));
}

TEST(Words, AreTheSameInEveryStyle) {
  EXPECT_THAT(words_in("parseATNState_v2"), ElementsAre("parse", "ATN", "State", "v", "2"));
  EXPECT_EQ(symbol_hash(words_in("getMaxLen")), symbol_hash(words_in("m_max_len")));
  EXPECT_NE(symbol_hash(words_in("maxLen")), symbol_hash(words_in("minLen")));
  EXPECT_EQ(plain_name("_MAX_LEN"), plain_name("maxLen"));
}

}  // namespace
}  // namespace cognate::syntax
