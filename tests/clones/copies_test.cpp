#include "analysis/clones/copies/copies.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "analysis/workspace/loader.h"
#include "support/text.h"
#include "tests/support/samples.h"
#include "tests/support/snippet.h"

namespace cognate::clones {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::StartsWith;
using tests::body_of;
using tests::kParse;
using tests::kSettle;
using tests::parse_snippet;
using tests::replaced;

// Each group as "kind file:start-end ...".
std::vector<std::string> listed(const std::vector<CloneGroup>& groups) {
  std::vector<std::string> lines;
  for (const CloneGroup& group : groups) {
    std::string& line = lines.emplace_back(kind_name(group.kind));
    for (const Fragment& member : group.members) {
      const workspace::Place place = member.place();
      line +=
          fmt::format(" {}:{}-{}", place.path.stem().string(), place.start_line, place.end_line);
    }
  }
  return lines;
}

// The files are named a, b, c and so on.
workspace::Files files_of(const std::vector<std::string>& texts,
                          std::string_view extension = "py") {
  workspace::Files files;
  for (const std::string& text : texts) {
    files.push_back(parse_snippet(fmt::format("{:c}.{}", 'a' + files.size(), extension), text));
  }
  return files;
}

std::vector<std::string> copies(const std::vector<std::string>& texts,
                                std::string_view extension = "py") {
  return listed(find_copies(files_of(texts, extension), {}, {}));
}

std::string repeated(int count, std::string_view pattern, int first = 0) {
  std::string text;
  for (int number = first; number < first + count; ++number)
    text += replaced(std::string(pattern), "@", std::to_string(number));
  return text;
}

TEST(Copies, FormattingAndCommentsLeaveACopyExact) {
  const std::string reformatted =
      replaced(replaced(kSettle, "notify(", "notify(  # why\n      "), "\n", "\r\n");
  EXPECT_THAT(copies({kSettle, reformatted, kParse}), ElementsAre("exact a:1-11 b:1-12"));
}

TEST(Copies, NamesAndLiteralsMakeItRenamed) {
  for (const auto& [from, to] :
       {std::pair("settle", "close"), {"amount", "sum"}, {"tax", "fee"}, {"100", "60"}}) {
    EXPECT_THAT(copies({kSettle, replaced(kSettle, from, to)}),
                ElementsAre("renamed a:1-11 b:1-11"))
        << from;
  }
}

TEST(Copies, AnyOneEditedStatementMakesItANearMiss) {
  for (const std::string& function : {kSettle, kParse}) {
    for (const std::string_view line : split(function, "\n")) {
      if (line.ends_with(':')) continue;
      const std::string whole = fmt::format("\n{}\n", line);
      const std::string other = fmt::format("\n{:{}}audit.record(clock.now(), 'step', level + 1)\n",
                                            "", line.find_first_not_of(' '));
      for (const std::string& edit : {other, other + whole.substr(1), std::string("\n")}) {
        if (edit == "\n" && contains(line, "end = len")) continue;  // a block cannot be empty
        EXPECT_THAT(copies({function, replaced(function, whole, edit)}),
                    ElementsAre(StartsWith("near-miss a:1-11 b:1-")))
            << line << edit;
      }
    }
  }
}

TEST(Copies, AreFoundInEveryLanguage) {
  const std::string body =
      "{ for (int i = 0; i < count; i++) { if (items[i] > limit) { total += items[i] * 2; } else { "
      "total -= scale(items[i], limit); } } report(total, count); return total / count; }";
  const std::string parameters = "(int items[], int count, int limit, int total) ";
  const std::string script =
      "function weigh(items, count, limit, total) " + replaced(body, "int", "let");
  const std::string bare = replaced(replaced(body, "(items[i] > limit)", "items[i] > limit"),
                                    "(int i = 0; i < count; i++)", "@");
  for (const auto& [extension, text] : std::vector<std::pair<std::string, std::string>>{
           {"c", "int weigh" + parameters + body},
           {"cpp", "int Scale::weigh" + parameters + body},
           {"java", "class A { int weigh" + parameters + body + "}"},
           {"cs",
            "class A { int weigh" + replaced(parameters, " items[]", "[] items") + body + "}"},
           {"js", script},
           {"ts", script},
           {"go",
            "package a; func weigh(items []int, count, limit, total int) int " +
                replaced(replaced(bare, "@", "i := 0; i < count; i++"), "} report", "}; report")},
           {"rs", "fn weigh(items: &[i32], count: i32, limit: i32, mut total: i32) -> i32 " +
                      replaced(bare, "@", "i in 0..count")}}) {
    EXPECT_THAT(copies({text, text}, extension), ElementsAre("exact a:1-1 b:1-1")) << extension;
    EXPECT_THAT(copies({text, replaced(text, "total", "sum")}, extension),
                ElementsAre("renamed a:1-1 b:1-1"))
        << extension;
    EXPECT_THAT(copies({text, replaced(text, "report(", "flush(); report(")}, extension),
                ElementsAre("near-miss a:1-1 b:1-1"))
        << extension;
  }
}

const std::string kLoader = "def load(orders, limit, text, separator):\n" + body_of(kParse) +
                            body_of(kSettle) + "    return fields\n";
const std::string kMonitor =
    "def watch(orders, limit):\n" +
    repeated(12, "    assert ready(@) and not busy[@] or orders is None\n") + body_of(kSettle);

TEST(Copies, RunsAreFoundInsideDifferentFunctions) {
  EXPECT_THAT(copies({kLoader, kMonitor}), ElementsAre("exact a:11-19 b:14-22"));
  EXPECT_THAT(copies({kLoader + replaced(kMonitor, "amount", "due")}),
              ElementsAre("renamed a:11-19 a:34-42"));
  EXPECT_THAT(copies({kLoader, replaced(kMonitor, "            continue\n",
                                        "            log(order)\n            continue\n")}),
              ElementsAre("near-miss a:11-19 b:14-23"));
}

TEST(Copies, RunsAreFoundAtTheTopOfAScript) {
  const std::string script = replaced("import sys\n" + body_of(kParse), "\n    ", "\n");
  EXPECT_THAT(copies({script, "setup()\n" + replaced(script, "fields", "found")}),
              ElementsAre("renamed a:2-10 b:3-11"));
}

TEST(Copies, NoGroupRepeatsPartOfALargerOne) {
  EXPECT_THAT(copies({kLoader, kLoader}), ElementsAre("exact a:1-20 b:1-20"));
  EXPECT_THAT(copies({kLoader, kLoader, kMonitor}),
              ElementsAre("exact a:1-20 b:1-20", "exact a:11-19 c:14-22"));
  const std::string nested =
      "def outer(rows):" + replaced("\n" + kSettle, "\n", "\n    ") + "return map(settle, rows)\n";
  EXPECT_THAT(copies({nested, nested}), ElementsAre("exact a:1-13 b:1-13"));
}

TEST(Copies, BoilerplateIsNotReported) {
  for (const auto& [extension, text] : std::vector<std::pair<std::string, std::string>>{
           {"py", repeated(30, "# Licence, line @\n") + repeated(30, "from lib@ import name@\n")},
           {"js", repeated(30, "const lib@ = require('lib@').part@.make@();\n")},
           {"py", "def table():\n    rows = [\n" +
                      repeated(60, "        ('row@', @, {'wide': True}),\n") +
                      "    ]\n    rows.sort()\n    return rows\n"},
           {"c", "static const struct row rows[] = {\n" + repeated(60, "{\"row@\", @, FLAG},\n") +
                     "};\n"},
           {"java", "class A {\n" +
                        repeated(20,
                                 "int f@; int getF@() { return f@; }\nvoid setF@(int v) { this.f@ "
                                 "= v; }\nvoid on@(Event e) {}\n") +
                        "}"},
           {"java", "class A { A(B b) {\n" + repeated(20, "this.f@ = f@;\n") + "} }"},
           {"c", "const char* name(int c) { switch (c) {\n" +
                     repeated(30, "case @: return \"n@\";\n") + "} }"},
           {"py",
            "def routes(app):\n" +
                repeated(40,
                         "    app.add('/page@', 'view@', @)\n    app.grant('page@', True)\n")}}) {
    EXPECT_THAT(copies({text, text}, extension), IsEmpty()) << text;
  }
}

TEST(Copies, CallsThatDifferOnlyInLiteralsAreNotCopies) {
  const auto calls = [](int first) {
    return "def menu(ui):\n" +
           replaced(repeated(12, "    ui.panel.step@('#', # == ui.size, ui.font)\n"), "#",
                    std::to_string(first)) +
           "    return ui\n";
  };
  EXPECT_THAT(copies({calls(1), calls(2)}), IsEmpty());
  EXPECT_THAT(copies({calls(1), calls(1)}), ElementsAre("exact a:1-14 b:1-14"));
}

TEST(Copies, MarkersSilenceThem) {
  for (const std::string& marked :
       {"# cognate: ignore\n" + kSettle,
        "# cognate: ignore (kept for the old API)\n@cached\n" + kSettle,
        replaced(kSettle, "limit):", "limit):  # noqa  # cognate: ignore"),
        replaced(kSettle, "limit):", "limit):\n    # cognate:ignore"),
        kSettle + "# cognate: ignore-file\n", "# cognate: ignore-start\n" + kSettle,
        "# jscpd:ignore-start\n" + kSettle + "# jscpd:ignore-end\n",
        "# CPD-OFF\n" + kSettle + "# CPD-ON\n",
        replaced(kSettle, "    for order", "    # cognate: ignore\n    for order")}) {
    EXPECT_THAT(copies({kSettle, marked}), IsEmpty()) << marked;
  }
  for (const std::string& unmarked :
       {"# cognate: ignore\n" + kParse + kSettle, "# CPD-OFF\n" + kParse + "# CPD-ON\n" + kSettle,
        "# never write cognate: ignore here\n" + kSettle,
        "note = '# cognate: ignore-file'\n" + kSettle}) {
    EXPECT_THAT(copies({kSettle, unmarked}), ElementsAre(StartsWith("exact"))) << unmarked;
  }
}

TEST(Copies, ManyVariantsMakeOneGroup) {
  const std::string variant =
      replaced(replaced(kSettle, "settle", "settle@"), "    notify", "    step@(#)\n    notify");
  std::string text;
  for (int at = 0; at < 600; ++at) {
    text += replaced(
        repeated(1, variant, at), "#",
        repeated(at % 5, "total, ") + repeated(at % 3, "-limit, ") + repeated(at % 2, "[]"));
  }
  const auto groups = find_copies(files_of({text}), {}, {});
  ASSERT_EQ(groups.size(), 1);
  EXPECT_EQ(groups.front().members.size(), 600);
}

// Cognate's own sources stand in for a real project.
TEST(Copies, FileOrderDoesNotMatterAndMembersDoNotOverlap) {
  workspace::Files files = workspace::load({COGNATE_SOURCE_DIR "/analysis"}, {}, {}).files;
  const workspace::CopySettings eager{.min_nodes = 12, .min_statements = 1, .network = false};
  const auto groups = find_copies(files, eager, {});
  ASSERT_THAT(groups, testing::Not(IsEmpty()));
  std::ranges::shuffle(files, std::mt19937(1));
  EXPECT_EQ(listed(find_copies(files, eager, {})), listed(groups));
  EXPECT_TRUE(std::ranges::is_sorted(groups, std::greater(), &CloneGroup::wasted_lines));
  for (const CloneGroup& group : groups) {
    for (std::size_t at = 1; at < group.members.size(); ++at) {
      EXPECT_TRUE(group.members[at - 1].file != group.members[at].file ||
                  group.members[at - 1].end <= group.members[at].begin);
    }
  }
}

TEST(CopyIndex, AnEditedFileStandsInForTheIndexedOne) {
  const CopyIndex index(files_of({kSettle, kParse, kParse}), {}, {});
  const auto edited = [&](const char* name, const std::string& text) {
    return listed(index.copies_of(parse_snippet(name, text), {}));
  };
  EXPECT_THAT(edited("a.py", kSettle), IsEmpty());
  EXPECT_THAT(edited("a.py", kParse), ElementsAre("exact a:1-11 b:1-11 c:1-11"));
  EXPECT_THAT(edited("z.py", kMonitor), ElementsAre("exact a:2-10 z:14-22"));
  EXPECT_THAT(edited("a.py", kSettle + kSettle), ElementsAre("exact a:1-11 a:12-22"));
}

}  // namespace
}  // namespace cognate::clones
