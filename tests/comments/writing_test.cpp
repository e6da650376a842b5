// New comments, in each language's form. The network's wording is left open.
#include <gmock/gmock.h>

#include <random>

#include "analysis/comments/describing/bleu.h"
#include "analysis/comments/describing/grounding.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/loader.h"
#include "support/error.h"
#include "tests/comments/commenting.h"

namespace cognate::tests {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(Comments, ListWhatAMethodTakesChangesAndThrows) {
  EXPECT_THAT(commented("A.java", R"(class Cart {
  @Timed(
      unit = "ms")
  <T> void addItem(T item) throws IOException {
    if (count > limit) throw new Full();
    try { throw new Caught(); } catch (Caught error) {}
    count++;
  }
}
)"),
              HasSubstr(R"(   * @param <T> TODO
   * @param item TODO
   * @throws Full TODO
   * @throws IOException TODO
   */
  @Timed(
)"));
}

TEST(Comments, TakeEachLanguagesForm) {
  const std::array<std::string, 3> cases[] = {
      {"a.c", "int area(int w, int h) { return w * h; }\n", " * @param h TODO\n * @return "},
      {"a.cs", "class A {\n  [Pure]\n  bool IsLess(int a) { return a < b; }\n}\n",
       "</summary>\n  /// <param name=\"a\">TODO</param>\n  /// <returns>"},
      {"a.go", "package a\nfunc (q *Queue) Size() int { return q.size }\n",
       "// Size returns the size"},
      {"a.rs", "impl Q {\n  #[inline]\n  fn pop(n: u8) { if n < 1 { panic!(); } }\n}\n",
       "  /// # Panics\n  ///\n  /// If `n < 1`.\n  #[inline]"},
      {"a.js", "export const parse = (text) => text + 1;\n", " * @param text - TODO\n"},
      {"a.ts", "interface A {\n  parse<T>(text: string): T;\n}\n", "   * @typeParam T - TODO"}};
  for (const auto& [name, code, part] : cases) EXPECT_THAT(commented(name, code), HasSubstr(part));
}

TEST(Comments, SkipAHalfTypedHeaderThatTookTheNextFunctionsParameters) {
  const std::array<std::string, 2> cases[] = {
      {"a.go", "package a\nfunc half\n\nfunc open(path string) {\n  use(path)\n}\n"},
      {"a.rs", "fn half\n\nfn open(path: i32) {\n  used(path);\n}\n"}};
  for (const auto& [name, code] : cases) EXPECT_EQ(commented(name, code), code);
}

TEST(Comments, ReadHardSignatures) {
  const std::array<std::string, 3> cases[] = {
      {"a.hpp", "template <class T,\n  int N>\nT sum(const T (&items)[N]);\n",
       " * @tparam T TODO\n * @tparam N TODO\n * @param items TODO\n"},
      {"a.h", "API_EXPORT\nvoid sort(int (*compare)(int left), ...);\n",
       " * @param compare TODO\n */\nAPI_EXPORT\n"},
      {"a.h", "void (*get_handler(int signal))(int code);\n", " * @param signal TODO\n * @return"},
      {"a.hpp", "struct V {\n  V& operator+=(const V& other);\n};\n", "   * @param other TODO\n"},
      {"a.hpp", "void store(int Cell::* slot, void (Cell::*hook)(int));\n",
       " * @param slot TODO\n * @param hook TODO\n"},
      {"a.c", "void store(int UNUSED(slot)) {}\n", " * @param slot TODO\n"},
      {"a.hpp", "void fill(Size size = {});\n", " * @param size TODO"},
      {"a.hpp", "struct V {\n  V(V&& v) = delete;\n};\n", "Deleted move constructor."},
      {"a.py", "@cache\ndef parse(text, /, *args, **options):\n  go()\n", "    **options: TODO"},
      {"a.cs", "class A {\n  void Add(params int[] items) {}\n}\n", "<param name=\"items\">"}};
  for (const auto& [name, code, part] : cases) EXPECT_THAT(commented(name, code), HasSubstr(part));
}

TEST(Comments, FollowTheFilesStyle) {
  const auto after = [](const std::string& docstring) {
    return commented("a.py", "def f(x):\n    '''F.\n\n    " + docstring +
                                 "\n    '''\n\ndef parse(text='):',\n  ):  # why\n\tgo(text)\n");
  };
  EXPECT_THAT(after("More."), AllOf(HasSubstr("# why\n\t'''Parse "), HasSubstr("\tArgs:\n")));
  EXPECT_THAT(after(":param x: X."), HasSubstr("\t:param text: TODO\n"));
  EXPECT_THAT(after("Parameters\n    ----------\n    x"), HasSubstr("\t----------\n\ttext\n"));
  EXPECT_THAT(commented("a.hpp", "//! \\brief Ends it.\nvoid end();\nvoid parse(int text);\n"),
              AllOf(HasSubstr("//! \\brief Parses "), HasSubstr("//! \\param text ")));
}

TEST(Comments, GiveATypeCheckerNoType) {
  EXPECT_THAT(commented("a.js",
                        "/** @param {number} n N. */\nfunction f(n) {}\n\nfunction parse(text) { "
                        "return +text; }\n"),
              AllOf(HasSubstr(" * @param text TODO"), Not(HasSubstr("{*}"))));
}

TEST(Comments, GoBelowATypeComment) {
  EXPECT_THAT(
      commented("a.py", "def parse(text):\n    # type: (str) -> None\n    # Why.\n    go(text)\n"),
      AllOf(HasSubstr("-> None\n    \"\"\"Parse"), HasSubstr("\"\"\"\n    # Why.\n")));
}

TEST(Comments, KeepFormattersContent) {
  EXPECT_THAT(
      commented("a.py",
                "class Tank:\n    def __init__(self):\n        def go():\n            pass\n\n     "
                "   self.level = go\n"),
      AllOf(HasSubstr("\"\"\"\n\n    def __init__"), HasSubstr("\"\"\"\n\n        def go")));
  const std::string aligned =
      "func (q Q) Size() int     { return q.size }\nfunc (q Q) Capacity() int { return q.capacity "
      "}\n";
  EXPECT_THAT(commented("a.go", "package a\n\n" + aligned), HasSubstr(aligned));
  EXPECT_THAT(commented("a.go",
                        "package a\n\nfunc (q Q) Size() int { return q.size }\nfunc (q Q) Name() "
                        "int { return q.name }\n"),
              HasSubstr("q.size }\n\n// Name returns"));
}

TEST(Comments, AreNotWrittenWhereTheProgramWouldShowThem) {
  const std::string parse = "def parse_text(text):\n    go(text)\n";
  const std::string method = "    def do_parse(self, text):\n        go(text)\n";
  const std::string shown[] = {
      "@click.command()\n" + parse,
      "@app.get('/')\n@cache\n" + parse,
      "from plugins import unseen\n@unseen\n" + parse,
      "import typer\n" + parse + "typer.run(parse_text)\n",
      "import fire\n" + parse + "fire.Fire()\n",
      parse + "ArgumentParser(description=parse_text.__doc__)\n",
      parse + "print(inspect.getdoc(parse_text))\n",
      parse + "for each in [parse_text]:\n    commands.add_parser('a', help=each.__doc__)\n",
      parse + "print(globals()[name].__doc__)\n",
      "def add(f):\n    'Mine.'\n    usage.append(f.__doc__)\n@add\n" + parse,
      "class Shell(cmd.Cmd):\n    'Mine.'\n" + method,
      "class Base(BaseModel):\n    'Mine.'\nclass Tank(Base):\n    level = 0\n"};
  for (const std::string& text : shown) EXPECT_EQ(commented("a.py", text), text);
  const std::string options = "#[derive(Debug, clap::Parser)]\nstruct Cli {\n  level: u8,\n}\n";
  EXPECT_EQ(commented("a.rs", options), options);

  const std::string private_ones[] = {"@functools.lru_cache(8)\n" + parse,
                                      "def timed(f):\n    'Mine.'\n@timed\n" + parse,
                                      "import click\n" + parse + "parse_text('a')\n",
                                      parse + "ArgumentParser(description=__doc__)\n"};
  for (const std::string& text : private_ones)
    EXPECT_THAT(commented("a.py", text), HasSubstr("\"\"\"Parse"));
}

TEST(Comments, NameAClassesFieldsAndRelatives) {
  const auto comments = comments_for(parse_snippet("a.py", R"(class Account(metaclass=M):
    def __init__(self, owner):
        self.owner = owner
        self.balance = 0
class Savings(Account):
    rate = 2
def audit():
    check(Account("x"))
)"));
  ASSERT_FALSE(comments.empty());
  EXPECT_EQ(comments[0].stereotype, "entity");
  EXPECT_EQ(comments[0].summary, "An account that holds the owner and balance.");
  EXPECT_THAT(comments[0].text, HasSubstr("Extended by `Savings`."));
}

TEST(Comments, TellWhatAClassesMainMethodDoesAndNameNoTest) {
  const auto comments = comments_for(parse_snippet("A.java", R"(public class ReportSender {
  /** Empty the outbox, for good. */
  public void purge(Box box) { box.drop(); }
  /** Posts the weekly report. */
  public void send(Mail mail) { mail.open(); mail.post(); }
  // Mine.
  static class Checks {
    // Mine.
    @Test void sends() { go(new ReportSender()); }
  }
}
)"));
  ASSERT_EQ(comments.size(), 1U);
  EXPECT_EQ(comments[0].stereotype, "controller");
  EXPECT_EQ(comments[0].text, "/** A report sender that posts the weekly report. */\n");
}

TEST(Comments, OfAPredicateAskItsQuestion) {
  for (const char* path : {"python/rates.py", "java/Rates.java", "go/rates.go"}) {
    const auto comments = comments_for(workspace::load_file(
        std::filesystem::path(COGNATE_SOURCE_DIR "/examples/shipping") / path, {}));
    EXPECT_THAT(comments, testing::Contains(testing::Field(
                              &comments::Comment::summary,
                              HasSubstr("whether number is a valid tracking number"))))
        << path;
  }
}

TEST(Comments, NameAnAlgorithmThatIsSure) {
  const std::string code =
      workspace::read_bytes(COGNATE_SOURCE_DIR "/tests/editors/fixtures/ports/python/ranges.py");
  const auto comments = comments_for(parse_snippet("a.py", code));

  EXPECT_THAT(comments.at(0).text, HasSubstr("Uses a binary search."));
}

TEST(Comments, LeaveAloneWhatIsDocumentedOrInDoubt) {
  const std::string area = "int area(int w, int h) { return w * h; }\n";
  const std::pair<const char*, std::string> cases[] = {
      {"a.c", "// Mine.\n" + area},
      {"a.c", "int x;\n/** Mine. */\n\n" + area},
      {"a.c", "/** Mine. */\nint area(int w, int h);\n\n" + area},
      {"a.c", "int x; " + area},
      {"a.hpp", "int size();\n\t/// Mine, as POCO places it.\n"},
      {"a.cpp", "TEST(Suite, Name) { go(); }\nint (*hook)(int a);\n"},
      {"a.js", "/**\n * @param {number} options.size\n */\nfunction f({size}) {}\n"},
      {"a.ts", "/** Mine. */\ninterface A {\n  /** Mine. */\n  parse(): void;\n}\n"},
      {"a.java", "// Mine.\nclass A {\n  @Old\n  /** Mine. */\n  public void parse() {}\n}\n"},
      {"a.py", "def parse(text): go(text)\n"},
      {"a.py", "def f(a, **more):\n  '''F.\n\n  :param a: A.\n  :param b: B.\n  '''\n"}};
  for (const auto& [name, text] : cases) EXPECT_EQ(commented(name, text), text);
}

TEST(Comments, KeepUsersTextFromEndingThem) {
  const std::pair<const char*, const char*> cases[] = {
      {"a.js", "function getEnd() { return '*/'; }\n"},
      {"a.java", "interface A {\n  default String getEnd() { return \"\\\\u\"; }\n}\n"},
      {"a.py", "def get_end():\n  return '\"\"\"'\n"}};
  for (const auto& [name, text] : cases) {
    const auto comments = comments_for(parse_snippet(name, text));
    EXPECT_THAT(comments.back().text, AllOf(Not(HasSubstr("'")), Not(HasSubstr("\\"))));
  }
  const auto file = parse_snippet("a.c", "void stop() {}\n");
  auto comments = comments_for(file);
  for (const char* text : {"/* a */ int b; /* c */\n", "/* open\n", "// on \\\n"}) {
    comments.at(0).text = text;
    EXPECT_THROW(comments::checked_edits(*file, comments), Error) << text;
  }
}

TEST(Comments, SayOnlyWhatTheCodeNames) {
  const auto file = parse_snippet("a.c", "void flush_buf(Socket* peer) { send(peer); }");
  const comments::Outline outline = comments::outline_of(file);
  const comments::Grounding grounding(
      word_tree_of(outline.at(0), &outline.at(0), comments::Mood::Tells), false);
  for (const char* word : {"buffer", "sockets"}) EXPECT_EQ(grounding.support_for(word, false), 0);
  for (const char* word : {"servlet", "?"})
    EXPECT_EQ(grounding.support_for(word, false), models::kImpossible);
  for (const char* verb : {"return", "create"})
    EXPECT_EQ(grounding.support_for(verb, true), models::kImpossible);
  const comments::Words written{"flush", "the", "buffer", "to", "the"};
  EXPECT_TRUE(comments::may_follow(written, "socket"));
  for (const char* word : {"buffer", "the", ""})
    EXPECT_FALSE(comments::may_follow(written, word)) << word;
}

TEST(Comments, KeepTheWordsOfANameTogether) {
  const auto file = parse_snippet("A.java", "class A { void setMaxNodeText() {} }");
  const comments::Outline outline = comments::outline_of(file);
  const comments::Grounding grounding(
      word_tree_of(outline.at(1), &outline.at(1), comments::Mood::Tells), false);
  EXPECT_TRUE(grounding.keeps_phrases({"set", "the", "text", "of", "the", "maximum", "node"}));
  EXPECT_FALSE(grounding.keeps_phrases({"set", "the", "text", "in", "the", "node"}));
}

TEST(Comments, KeepTheObjectOfANamesVerb) {
  const auto file = parse_snippet("A.java", "class A { void printHexFlags(File file) {} }");
  const comments::Outline outline = comments::outline_of(file);
  const comments::Grounding grounding(
      word_tree_of(outline.at(1), &outline.at(1), comments::Mood::Tells), false);
  EXPECT_TRUE(grounding.keeps_phrases({"print", "the", "hex", "flags", "to", "a", "file"}));
  EXPECT_FALSE(grounding.keeps_phrases({"print", "a", "file", "to", "the", "hex", "flags"}));
  EXPECT_FALSE(grounding.keeps_phrases({"print", "the", "hex", "file"}));
}

TEST(Comments, PromiseNothingOfAFunctionThatNeverReturns) {
  EXPECT_THAT(commented("a.py", "class A:\n  def add(self) -> NoReturn:\n    refuse(self)\n"),
              HasSubstr(R"("""Call `refuse`, which does not return.""")"));
}

TEST(Comments, ReadNamesThatTheGrammarCannot) {
  EXPECT_THAT(
      commented("A.java", "class A {\n  int size(int \\u0061b, int caf\xE9) { return 1; }\n}\n"),
      HasSubstr("@return"));
}

TEST(Comments, NamePythonsOperators) {
  EXPECT_THAT(commented("a.py", "class A:\n  def __ior__(self, other):\n    pass\n"),
              HasSubstr("Implement the `|=` operator."));
}

TEST(Comments, AreScoredAsCodeXGlueDoes) {
  const auto ours = comments::plain_words("Returns the fileName.");
  const auto theirs = comments::plain_words("Gets the file name or null");
  EXPECT_NEAR(comments::smoothed_bleu(ours, theirs),
              std::pow(3.0 / 4 * 3 / 4 * 2 / 3 / 2, 0.25) * std::exp(1 - (7.0 / 5)), 1e-9);
  EXPECT_DOUBLE_EQ(comments::rouge_l(ours, theirs), 0.6);
  EXPECT_EQ(comments::smoothed_bleu({}, theirs), 0);
}

// The syntax fixtures, with lines dropped at random, and either line end.
TEST(Comments, NeverChangeTheTreeAndAreWrittenOnce) {
  std::mt19937 random(7);
  std::size_t written = 0;
  for (const char* extension : {"c", "cpp", "cs", "go", "java", "js", "py", "rs", "ts", "tsx"}) {
    const std::string name = std::string("sample.") + extension;
    const syntax::Source sample(
        workspace::read_bytes(COGNATE_SOURCE_DIR "/tests/syntax/fixtures/" + name));
    for (int round = 0; round < 4; ++round) {
      std::string text;
      for (std::uint32_t line = 1; line <= sample.line_count(); ++line) {
        if (random() % 20 == 0) continue;
        text.append(sample.text(sample.line(line))).append(round % 2 == 0 ? "\n" : "\r\n");
      }
      const auto file = parse_snippet(name, text);
      const auto comments = comments_for(file);
      const std::string edited =
          edited_text(file->tree.source.text(), comments::checked_edits(*file, comments));
      EXPECT_EQ(parse_snippet(name, edited)->tree.dump(0), file->tree.dump(0)) << edited;
      EXPECT_EQ(commented(name, edited), edited);
      written += comments.size();
    }
  }
  EXPECT_GT(written, 40U);
}

}  // namespace
}  // namespace cognate::tests
