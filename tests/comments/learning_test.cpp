// What a project's own comments give to its other definitions, and what they must not.
#include <gmock/gmock.h>

#include <random>
#include "analysis/comments/learning/adaptation.h"
#include "tests/comments/commenting.h"

namespace cognate::tests {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// The text, said of the last function but one, as it is retold for the last.
comments::Retelling retold(const std::string& code, const std::string& text) {
  const comments::Outline outline =
      comments::outline_of(parse_snippet("A.java", "class A {\n" + code + "\n}\n"));
  const comments::Subject& donor = outline.at(outline.size() - 2);
  const comments::CodeWords words(outline.back(), &outline.back());
  return comments::Adapter(donor, &donor, outline.back(), words).retell(text);
}

TEST(Retelling, SwapsWhatTheTwoFunctionsAlign) {
  EXPECT_EQ(
      retold("int min(int[] xs) {} int max(int[] values) {}", "Finds the minimum of `xs`").text,
      "Finds the maximum of `values`");
  EXPECT_EQ(
      retold("void addFile(File f) {} void removeItem(Item f) {}", "Adds a file, or all files")
          .text,
      "Removes an item, or all items");
  EXPECT_EQ(retold("int a(int n) { return n * 60 + base; } int b(int n) { return n * 24 + base; }",
                   "Multiplies by 60")
                .text,
            "Multiplies by 24");
}

TEST(Retelling, DropsWhatRestsOnCodeThatIsNotShared) {
  const auto result = retold(
      "int size(List xs) { if (xs == null) return 0; return xs.size(); } int size(Set xs) { return "
      "xs.size(); }",
      "Counts the elements, accepting `null`");
  EXPECT_EQ(result.unshared, 1);
  EXPECT_EQ(result.shortened, "Counts the elements");
  EXPECT_EQ(
      retold("void send(int to, int delay) {} void send(int to) {}", "Sends a packet after `delay`")
          .shortened,
      "Sends a packet");
}

TEST(Retelling, ChangesNothingBetweenEqualFunctions) {
  std::mt19937 random(3);
  const comments::Words pieces{"Gets",  "the", " ", " ",    " ",  "a", "`", "size",
                               "limit", ",",   "(", "null", "an", "7", "of"};
  for (int round = 0; round < 200; ++round) {
    std::string text = "Gets";
    for (std::size_t count = random() % 12; count > 0; --count)
      text += pieces[random() % pieces.size()];
    text += ".";
    EXPECT_EQ(
        retold("int size(int limit) { return 7; } int size(int limit) { return 7; }", text).text,
        text);
  }
}

TEST(Learning, TakesASiblingsSentenceAndTags) {
  EXPECT_THAT(commented("A.java", R"(public class Page {
  /**
   * Widens the left margin by whole points.
   *
   * @param amount how many points to add
   */
  public void widenLeft(int amount) { left = left + amount * scale; }

  public void widenRight(int amount) { right = right + amount * scale; }
}
)"),
              HasSubstr("   * Widens the right margin by whole points.\n   *\n   * @param amount "
                        "how many points to add\n   */\n  public void widenRight"));
}

TEST(Learning, TakesACopysSentenceInBulk) {
  const std::string copy =
      "  public int weigh(int[] xs) { int sum = 0; for (int x : xs) sum += x * 3; return sum; "
      "}\n}\n";
  const std::string comment = "  /** Computes the total weight in grams. */\n";
  const std::string first = "public class A {\n" + comment + copy + "public class B {\n";
  EXPECT_EQ(commented_in_bulk("A.java", first + copy), first + comment + copy);
}

TEST(Learning, DescribesAGetterByItsFieldAndAParameterByItsCallee) {
  const std::string written = commented("A.java", R"(public class Tank {
  /** The fuel in litres. */
  private int level;
  public int getLevel() { return level; }
  /**
   * Opens the valve.
   *
   * @param seconds how long fuel may flow
   */
  public void open(int seconds) { valve.hold(seconds); }
  public void drain(int seconds) { warn(); open(seconds); }
}
)");
  EXPECT_THAT(written, AllOf(HasSubstr("Returns the fuel in litres."),
                             HasSubstr("how long fuel may flow\n   */\n  public void drain")));
}

TEST(Learning, SaysNothingInBulkThatTheSignatureSays) {
  const std::string code =
      "public class A {\n  private int size;\n  public int getSize() { return size; }\n  public "
      "void addItem(Item item) { items.add(item); }\n  public double norm(double x) { return "
      "sqrt(x); }\n}\n";
  EXPECT_EQ(commented_in_bulk("A.java", code), code);
  EXPECT_THAT(commented("A.java", code),
              AllOf(HasSubstr("@param item TODO"), Not(HasSubstr("Calls")),
                    Not(HasSubstr("{@code items}"))));
}

// The comment that bulk writing puts on the last line's definition, in a class of these members.
std::string last_comment(const std::string& members) {
  const auto file = parse_snippet("A.java", "public class A {\n" + members + "\n}\n");
  for (const comments::Comment& comment : comments_for(file, {}, Manner::Selective)) {
    if (comment.line == comments::outline_of(file).back().comment_line) return comment.text;
  }
  return {};
}

TEST(Bulk, GivesAGetterNothingOfItsSetter) {
  EXPECT_EQ(last_comment("  /** Replaces the label of this jar. */\n"
                         "  public A label(String label) { old = label(); return this; }\n"
                         "  public String label() { return lid.text(); }"),
            "");
}

TEST(Bulk, TakesAWordThatItsCodeLacksOnlyFromTwoSiblings) {
  const auto setter = [](const std::string& side, bool is_documented) {
    return (is_documented ? "  /** Sets the " + side + " margin for printed pages. */\n" : "") +
           "  public void " + side + "Margin(int size) { " + side + " = scaled(size, unit); }\n";
  };
  EXPECT_EQ(last_comment(setter("left", true) + setter("top", false)), "");
  EXPECT_THAT(last_comment(setter("left", true) + setter("right", true) + setter("top", false)),
              HasSubstr("Sets the top margin for printed pages."));
}

TEST(Bulk, TakesNoRepeatOfOneSentenceForASecondSibling) {
  const std::string comment = "  /** Sets the left margin for bound pages. */\n";
  const auto setter = [](const std::string& name, const std::string& side) {
    return "  public void " + name + "(int size) { " + side + " = scaled(size, unit); }\n";
  };
  EXPECT_EQ(last_comment(comment + setter("leftMargin", "left") + comment +
                         setter("setLeftMargin", "left") + setter("topMargin", "top")),
            "");
}

TEST(Bulk, TakesNoWordsForWhatOnlyAnOverloadIsGiven) {
  const auto overloads = [](const std::string& sentence) {
    return "  /** " + sentence +
           " */\n  public Order read(Node json) { return load(json, strict); }\n"
           "  public Order read(String json) { return read(parse(json)); }";
  };
  EXPECT_THAT(last_comment(overloads("Reads an order from the specified JSON, with its lines.")),
              HasSubstr("with its lines"));
  EXPECT_EQ(last_comment(overloads("Reads an order from the specified syntax tree.")), "");
}

TEST(Bulk, TakesNothingFromAFunctionThatOnlyItsBodyTellsApart) {
  const auto in_module = [](const std::string& unit, const std::string& comment,
                            const std::string& call) {
    return "pub mod " + unit + " {\n" + comment +
           "    pub fn write(time: &Time, out: &mut Out) -> bool {\n        out.put_i64(time." +
           call + "())\n    }\n}\n";
  };
  const std::string code =
      in_module("seconds", "    /// Writes a time as whole seconds since the epoch.\n", "stamp") +
      in_module("millis", "", "stamp_millis");
  EXPECT_EQ(commented_in_bulk("a.rs", code), code);
}

TEST(Bulk, MakesASentenceOfANameOnlyIfItIsAVerbAndItsObject) {
  const auto method = [](const std::string& name) {
    return "  public Item " + name +
           "(Item key) { if (key == null) return null; return pick(key); }";
  };
  EXPECT_THAT(last_comment(method("loadOrder")), HasSubstr("Loads the order."));
  for (const std::string name : {"padCenter", "tryFindFirst", "encodeBase64"})
    EXPECT_THAT(last_comment(method(name)),
                AllOf(HasSubstr("Returns {@code null} if"), Not(HasSubstr(" the "))));
}

TEST(Bulk, GivesAGetterNoStatementOfItsField) {
  EXPECT_EQ(last_comment("  /** The goal of all rules is to make a token. */\n  private Token "
                         "token;\n  public Token getToken() { return token; }"),
            "");
}

TEST(Bulk, NamesNoTypeThatOnlyAnOverloadTakes) {
  EXPECT_THAT(
      last_comment("  /** Appends a string and a line end to this string buffer. */\n"
                   "  public A line(String text) { return append(text).newLine(stringEnd); }\n"
                   "  public A line(long text) { return append(text).newLine(stringEnd); }"),
      Not(HasSubstr("a string")));
}

TEST(Bulk, TakesNoUnfoundedWordFromAnOverloadThatItDoesNotCall) {
  EXPECT_EQ(last_comment(
                "  /** Multiplies with a scalar. */\n"
                "  public A times(float by) { return new A(x * by, y * by, z * by, w * by); }\n"
                "  public A times(A by) { return new A(x * by.x, y * by.y, z * by.z, w * by.w); }"),
            "");
}

TEST(Bulk, TakesNoSentenceFromALikeMethodOfAnotherType) {
  EXPECT_THAT(last_comment(
                  "  public static class Ledger {\n    /** Gets a name-amount pair by index. */\n"
                  "    public Item at(int index) { return rows.get(index).first().whole(); }\n  }\n"
                  "  public Item at(int index) { return rows.get(index).first().whole(); }"),
              Not(HasSubstr("pair")));
}

TEST(Bulk, MakesNoObjectOfAQualifier) {
  EXPECT_THAT(last_comment("  public void sendMailNoRetry(Mail mail) {\n"
                           "    if (mail == null) throw new Lost();\n    post.put(mail);\n  }"),
              AllOf(HasSubstr("Lost"), Not(HasSubstr("no retry"))));
}

TEST(Bulk, NamesOnlyAPublicFunctionAsAnEquivalent) {
  const std::string rest =
      " int skip(int count) { return at += count; }\n  public int next() { return skip(1); }";
  EXPECT_THAT(last_comment("  public" + rest), HasSubstr("Equivalent to {@code skip(1)}."));
  EXPECT_EQ(last_comment("  private" + rest), "");
}

TEST(Bulk, DoesNotTakeTheProjectsCheckForALibrarys) {
  const std::string user = "  public void put(Item item) { requireNonNull(item); last = item; }";
  EXPECT_THAT(last_comment(user), HasSubstr("NullPointerException"));
  EXPECT_THAT(last_comment("  static void requireNonNull(Object o) { warn(o); }\n" + user),
              Not(HasSubstr("NullPointerException")));
}

TEST(Bulk, SaysThatEveryRequirementMustHold) {
  EXPECT_THAT(last_comment("  public void f(int a, int b) { checkArgument(a > 0); "
                           "checkArgument(b > 0); }"),
              AllOf(HasSubstr("unless"), HasSubstr(" and"), Not(HasSubstr("or unless"))));
}

TEST(Retelling, IsLooseWhereAnAbbreviationGivesWayToAnUnknownOne) {
  EXPECT_TRUE(retold("int maxLoad() {} int avLoad() {}", "Finds the maximum load").is_loose);
  EXPECT_FALSE(retold("int maxLoad() {} int minLoad() {}", "Finds the maximum load").is_loose);
}

TEST(Classes, ANestedOneHasNoSubclassInAFileThatCannotNameIt) {
  const auto outer = parse_snippet("Pump.java", "class Pump { interface Sink {} }\n");
  const comments::SymbolIndex project(
      {outer, parse_snippet("Pipe.java", "import a.Pump.Sink;\nclass Pipe implements Sink {}\n"),
       parse_snippet("Log.java", "import b.Sink;\nclass Log implements Sink {}\n")});
  EXPECT_THAT(project.relatives_of(project.outline(outer).back()).subclasses,
              testing::ElementsAre("Pipe"));
}

TEST(Retelling, IsLooseWhereASwapLeavesAComplementOrALetter) {
  EXPECT_TRUE(
      retold("int row(int n) {} int seat(int n) {}", "Finds a row of the theatre").is_loose);
  EXPECT_TRUE(retold("int scan(Tape text) {} int scan(Tape t) {}", "Scans a long text").is_loose);
}

TEST(Bulk, TakesNothingThatRestsOnAParameterWhichItLacks) {
  EXPECT_THAT(
      last_comment("  /** Stores or overwrites a reading. */\n"
                   "  public A store(int slot, int reading) { return store(slot, box(reading)); }\n"
                   "  public A store(int reading) { return store(box(reading)); }"),
      Not(HasSubstr("overwrites")));
  EXPECT_THAT(last_comment("  /** Adds the {@code Pump} for the given {@code Fuel}. */\n"
                           "  public void addPump(Fuel kind, Pump pump) { all.add(pump); }\n"
                           "  public void addPump(FuelPump other, Pump pump) { all.add(pump); }"),
              Not(HasSubstr("{@code Fuel}")));
}

TEST(Bulk, CopiesNoReferenceWithItsPrefix) {
  EXPECT_FALSE(comments::is_fit_to_write("a `T:Depot.Tank` to fill"));
  EXPECT_TRUE(comments::is_fit_to_write("a `T::Tank` to fill"));
}

}  // namespace
}  // namespace cognate::tests
