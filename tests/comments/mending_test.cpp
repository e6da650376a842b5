// What becomes of an author's comment. In a case, `«old¦new»` is text that the author has changed,
// and `‹old¦new›` is text that Cognate must change.
#include <gmock/gmock.h>

#include <random>

#include "support/text.h"
#include "tests/comments/commenting.h"

namespace cognate::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string chosen(std::string text, const std::string& open, const std::string& close,
                   bool is_new) {
  const std::string bar = "¦";
  for (std::size_t at = 0; (at = text.find(open)) != std::string::npos;) {
    const std::size_t middle = text.find(bar, at);
    const std::size_t end = text.find(close, middle);
    const std::size_t begin = is_new ? middle + bar.size() : at + open.size();
    text.replace(at, end + close.size() - at, text.substr(begin, (is_new ? end : middle) - begin));
  }
  return text;
}

struct Case {
  std::string name;
  std::string text;

  std::string version(bool changed, bool mended, std::string_view line_end = "\n") const {
    const bool needs_class = name.ends_with(".java") || name.ends_with(".cs");
    const std::string whole = needs_class ? "// Mine.\nclass A {\n" + text + "}\n" : text;
    std::string result;
    for (const char c : chosen(chosen(whole, "«", "»", changed), "‹", "›", mended))
      c == '\n' ? result += line_end : result += c;
    return result;
  }

  std::vector<std::string> complaints(bool with_history) const {
    const auto file = parse_snippet(name, version(true, false));
    const comments::SymbolIndex project({file},
                                        {{file->path, with_history ? version(false, false) : ""}});
    std::vector<std::string> messages;
    for (const auto& each : comments::plan_for({file, true}, project).mismatches)
      messages.push_back(each.message);
    return messages;
  }

  // The earlier version keeps its line feeds, as it does in git.
  void check() const {
    for (const char* end : {"\n", "\r\n"}) {
      const std::string earlier = version(false, false);
      const std::string mended = version(true, true, end);
      EXPECT_EQ(commented(name, version(true, false, end), earlier), mended);
      EXPECT_EQ(commented(name, mended, earlier), mended);
    }
  }
};

TEST(Mending, FollowsWhatHistoryShows) {
  const Case cases[] = {{"a.java", R"(/**
 * Mine.
 * @param <‹T¦E›> the element
 * @param ‹old¦first› the first,
 *   at length
 * @param b second
‹ * @param gone third,
 *   at length
 * @return it
¦› */
«<T> int¦<E> void» f(List<«T¦E»[]> b, int «old, long gone¦first») { use(«old¦first», b); }
)"},
                        {"a.cs", R"(/// <summary>Adds <paramref name="‹amount¦delta›"/>.</summary>
/// <param name='‹amount¦delta›'>How much.</param>
‹/// <param name="gone">
/// One paragraph.
///
/// Another.
/// </param>
¦›void Add(int «amount, bool gone¦delta») { total += «amount¦delta»; }
)"},
                        {"a.c", R"(/**
 * Mine.
 * @param [inout] ‹buf¦samples› The data.
 */
void scale(float* «buf¦samples»);
)"},
                        {"a.js", R"(/**
 * @template K, V
 * @param {Object} [‹options¦opts›={}] Mine.
 * @param {number} ‹options¦opts›.size Mine.
 */
function «build¦make»(«options¦opts» = {}) { use(«options¦opts».size); }
)"},
                        {"a.py", R"(def f(«old¦fresh»):
    """Mine.

    :param ‹old¦fresh›: First.
    :type ‹old¦fresh›: int
    """
    go(old=«old¦fresh»)
)"},
                        {"a.py", R"(def f(«old¦fresh», «gone¦»):
    """Mine.

    Args:
        ‹old¦fresh› (int): First.
‹        gone: Second,
            at length.
¦›        Warning: never call this under the lock.
    """
    go(«old¦fresh»)
)"},
                        {"a.py", R"(def f(«gone¦») -> «int¦None»:
    """Mine.‹

    Args:
        gone: Second.

    Returns:
        The count.
    ¦›"""
)"},
                        {"a.py", R"(def f(a«, gone¦»):
    """Mine.

    Parameters
    ----------
    a : int
        First.
‹    gone
        Second.
¦›    """
)"},
                        {"a.java", R"(/**
 * @param to the address
 * @param ‹retries how often to try¦timeout TODO›
 */
void send(String to, «int retries¦Duration timeout») { «while (retries-- > 0) go()¦wait(timeout)»; }
)"}};
  for (const Case& each : cases) {
    each.check();
    EXPECT_THAT(each.complaints(true), IsEmpty()) << each.text;
    const std::string changed = each.version(true, false);
    EXPECT_EQ(commented(each.name, changed), changed);
    EXPECT_THAT(each.complaints(false), testing::Not(IsEmpty())) << each.text;
  }
}

TEST(Mending, AddsWholeLinesBetweenTags) {
  const Case cases[] = {{"a.c",
                         "/// Mine.\n‹¦/// \\param size TODO\n›/// \\param[in, out] b "
                         "second\n‹¦/// \\return TODO\n›int f(int size, int b) { return b; }\n"},
                        {"a.cs",
                         "/// <param name=\"a\">\n/// One.\n///\n/// Two.\n/// </param>\n‹¦/// "
                         "<param name=\"size\">TODO</param>\n›void F(int a, int size) {}\n"},
                        {"a.js",
                         "/**\n * @param {Object} a Mine.\n * @param {number} a.b Mine.\n‹¦ * "
                         "@param size TODO\n› */\nfunction f(a, size) {}\n"},
                        {"a.rs",
                         "/// # Arguments\n///\n/// - `a` - Mine.\n‹¦/// - `size` - TODO\n›fn "
                         "f(a: u8, size: u8) {}\n"},
                        {"a.py",
                         "def f(size):\n  '''Mine.\n\n‹¦  Args:\n      size: TODO\n\n›  "
                         "Returns:\n      Mine.\n  '''\n"}};
  for (const Case& each : cases) each.check();
}

TEST(Mending, ReportsWhatHistoryLeavesInDoubt) {
  const Case cases[] = {
      // It is used otherwise, has another default, or has another type and the same uses.
      {"a.py",
       "def f(«old¦tls»):\n  '''F.\n\n  :param old: Mine.\n  '''\n  «log_in(old)¦if tls: "
       "wrap()»\n"},
      {"a.py",
       "def f(«old=None¦tls=False»):\n  '''F.\n\n  :param old: Mine.\n  '''\n  go(«old¦tls»)\n"},
      {"a.c", "/// @param old Mine.\nvoid f(«int old¦float timeout») { go(«old¦timeout»); }\n"},
      // The tag was never right, or was written after the parameter had gone.
      {"a.c", "/// @param old Mine.\nvoid f(«int a¦») {}\n"},
      {"a.c", "/// @param old «Mine¦Kept on purpose».\nvoid f(«int old¦») {}\n"},
      // The parameter is another function's.
      {"a.cpp", "/// @param old Mine.\nvoid f(int old) {}\n«¦/// @param old Mine.\nvoid f() {}\n»"},
      // More than the tag might go with it.
      {"a.java", "/**\n * @param old Mine.\n *\n * Not thread-safe.\n */\nvoid f(«int old¦») {}\n"},
      {"a.c", "/**\n * @param old Mine.\n * Not thread-safe.\n */\nvoid f(«int old¦») {}\n"},
      {"a.c", "/** Mine.\n * @param old Mine. */\nvoid f(«int old¦») {}\n"},
      {"a.cs",
       "/// <param name=\"old\">Mine.</param> <remarks>Keep.</remarks>\nvoid F(«int old¦») {}\n"},
      {"a.cs", "/// <summary>Uses <paramref name=\"old\"/>.</summary>\nvoid F() {}\n"}};
  for (const Case& each : cases) {
    each.check();
    EXPECT_THAT(each.complaints(true),
                ElementsAre("documents `old`, which is not one of its parameters"))
        << each.text;
  }
}

TEST(Mending, ReportsExceptionsAndNamesThatNoLongerFit) {
  const std::pair<Case, const char*> cases[] = {
      {{"a.java",
        "/**\n * @throws java.io.IOException if so\n * @throws IllegalStateException if not\n "
        "*/\nvoid f() {}\n"},
       "`IOException`, which it does not declare"},
      {{"a.py",
        "def f():\n  '''F.\n\n  Raises:\n    KeyError: If so.\n  '''\n  raise ValueError()\n"},
       "`KeyError`, but throws `ValueError`"},
      {{"a.go", "package a\n\n// FetchUser loads it.\nfunc LoadAccount() {}\n"},
       "calls it `FetchUser`"}};
  for (const auto& [each, message] : cases) {
    each.check();
    EXPECT_THAT(each.complaints(false), ElementsAre(HasSubstr(message)));
  }
}

TEST(Mending, FindsNoFaultWithTagsThatAreRight) {
  const auto docstring = [](const std::string& text) {
    return Case{"a.py", "def f(a, size):\n  '''Mine.\n\n  " + text + "\n  '''\n"};
  };
  const auto block = [](const std::string& name, const std::string& text, const std::string& code) {
    return Case{name, "/**\n * " + text + "\n */\n" + code + "\n"};
  };
  const Case cases[] = {
      docstring("Args:\n    a: See\n    https://example.com for more."),
      docstring("Args:\n    a -- First.\n    size -- Second."),
      docstring("Args:\n    a: First.\n\n  Keyword Args:\n    size: Second."),
      docstring("Parameters\n  ---\n  a, size : int\n    Both.\n\n  Deprecated"),
      docstring(":param a: First.\n  :keyword size: Second."),
      docstring(":param a: A.\n  :param size: B.\n\n  Example::\n\n    :param x: Shown."),
      {"a.py", "@inject\ndef f(db«, user¦»):\n  '''F.\n\n  :param user: Mine.\n  '''\n"},
      {"a.py", "def f(«size¦**more»):\n  '''F.\n\n  :param size: Mine.\n  '''\n"},
      block("a.js", "@callback Done\n * @param {Error} error Mine.", "function f(path) {}"),
      block("a.js", "@template T\n * @param {T} a Mine.", "function f(a) {}"),
      block("a.js", "@param a Mine.\n * @param b Mine.", "const f = «(a, b)¦(a) => (b)» => a + b;"),
      block("a.js", "@param event Mine.", "function f(«event¦_») {}"),
      block("a.js", "@param size Mine.", "function f(«size¦{size}») {}"),
      block("a.js", "@param{{\n *   a: number\n * }} size Mine.", "function f(size) {}"),
      block("a.ts", "@template K, V\n * @param a Mine.", "function f<K, V>(a: K) {}"),
      block("a.ts", "@template K Mine.\n * @param a Mine.", "function f<K, V>(a: K) {}"),
      block("a.java", "<pre>\n * @param x shown\n * </pre>\n * @param a mine", "void f(int a) {}"),
      block("a.java", "{@code\n * @Param String id\n * }\n * @param\n *   a mine",
            "void f(int a) {}"),
      block("a.c", "@param [out,in] a Mine.\n * @param [inout] b Mine.",
            "void f(int* a, int* b) {}"),
      block("a.c", "@param a, size Mine.", "void f(int a, int size) {}"),
      block("a.c", "@param a\n * @parblock\n * Mine.\n * @endparblock",
            "void f(int a, int size) {}"),
      block("a.c", "@def MAX(x)\n * @param x Mine.", "void f(int size) {}"),
      block("a.c", "@args: Mine.\n * @result: Mine.", "void f(int args, int* result) {}"),
      block("a.c", "@param flag Mine.", "void f(int UNUSED(flag)) {}"),
      block("a.hpp", "@param slot Mine.\n * @param hook Mine.",
            "void f(int Cell::* slot, void (Cell::*hook)(int));"),
      {"a.rs", "/// # Arguments\n///\n/// * `x`, `y` - Mine.\nfn f(x: u8, y: u8) {}\n"},
      {"a.go", "package a\n\n// TODO: remove\nfunc Triple() {}\n"}};
  for (const Case& each : cases) {
    each.check();
    EXPECT_THAT(each.complaints(true), IsEmpty()) << each.text;
  }
}

// Comments made of lines at random, over a function that may have lost its parameter `gone`.
TEST(Mending, KeepsEveryLineButThoseOfAParameterThatWasRemoved) {
  struct Language {
    std::string name, before, margin, after;
    std::vector<std::string> lines;
  };
  const std::vector<std::string> tags{"@param a First.",
                                      "@param [inout] size Second.",
                                      "@param gone Third.",
                                      "@param {T} never Fourth.",
                                      "@return It.",
                                      "@template T",
                                      "@callback Done",
                                      "<pre>",
                                      "</pre>",
                                      "```",
                                      "@example",
                                      "",
                                      "Prose.",
                                      "@param"};
  const Language languages[] = {
      {"a.js", "/**\n", " * ", " */\nfunction f(a, size«, gone¦») { return a; }\n", tags},
      {"a.c", "", "/// ", "int f(int a, int size«, int gone¦») { return a; }\n", tags},
      {"a.java", "/**\n", " * ", " */\nint f(int a, int size«, int gone¦») { return a; }\n", tags},
      {"a.cs",
       "",
       "/// ",
       "int F(int a, int size«, int gone¦») { return a; }\n",
       {"<param name=\"a\">First.</param>", "<param name=\"gone\">Third.</param>",
        "<param name=\"size\">", "</param>", "<param name=\"never\"/>", "<code>", "</code>", "",
        "Prose."}},
      {"a.py",
       "def f(a, size«, gone¦»):\n  '''Mine.\n  More.\n",
       "  ",
       "  '''\n  return a\n",
       {"Args:", "  a: First.", "  gone: Third.", "  never: Fourth.", "  Warning: prose.",
        "Returns:", ":param a: First.", ":param gone: Third.", "Example::", ">>> f(1)", "",
        "Prose."}}};
  std::mt19937 random(14);
  std::size_t edited = 0;
  for (int round = 0; round < 1000; ++round) {
    const Language& language = languages[round % std::size(languages)];
    Case each{language.name, language.before};
    for (auto count = 1 + (random() % 5); count > 0; --count)
      each.text += language.margin + language.lines[random() % language.lines.size()] + "\n";
    each.text += language.after;
    const bool knows = random() % 2 == 0;
    const std::string earlier = knows ? each.version(false, false) : "";
    const std::string before = each.version(true, false);
    const std::string after = commented(each.name, before, earlier);
    edited += after != before ? 1 : 0;
    const auto kept = split(after, "\n");
    auto next = kept.begin();
    // With the tag may go the lines that hang from it, its title, and a blank line.
    std::size_t hanging = std::string::npos;
    for (const std::string_view line : split(before, "\n")) {
      const std::size_t indent = line.find_first_not_of(" */");
      if (indent <= hanging) hanging = contains(line, "gone") ? indent : std::string::npos;
      if (knows && (hanging != std::string::npos || indent == hanging || trim(line) == "Args:"))
        continue;
      next = std::find(next, kept.end(), line);
      ASSERT_NE(next++, kept.end()) << before << after;
    }
    if (!knows) ASSERT_EQ(commented(each.name, after), after) << before;
  }
  EXPECT_GT(edited, 100U);
}

}  // namespace
}  // namespace cognate::tests
