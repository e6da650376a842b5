// What `scan` reads and counts, and what it leaves out on request.
#include <gmock/gmock.h>

#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"

namespace cognate::tests {
namespace {

// Each group as its members' paths, with a "; " after it.
std::string groups_in(const Folder& folder, std::vector<std::string> arguments = {}) {
  arguments.insert(arguments.begin(), {"scan", "--format=json"});
  const auto found = run_cognate(folder.path(), arguments).json();
  std::string listed;
  for (const auto& group : found["groups"]) {
    for (const auto& member : group["members"]) listed += member["path"].get<std::string>() + " ";
    listed += group.value("tests", false) ? "(tests); " : "; ";
  }
  return listed;
}

const std::string kSum = R"(int sum(int[] items, int limit) {
  int total = 0;
  for (int i = 0; i < limit; i++) {
    if (items[i] > 17 && items[i] % 2 == 0) { total += items[i] * 3; } else { total -= i; }
  }
  return total;
}
)";

TEST(ScanScope, ReadsScriptsAndMappedExtensions) {
  const Folder folder{{"a", "#!/usr/bin/env python3\n" + kSettle},
                      {"b.bzl", kSettle},
                      {"LICENSE", kSettle},
                      {".cognate.toml", "extensions = { \".bzl\" = \"python\" }\n"}};
  EXPECT_EQ(groups_in(folder), "a b.bzl ; ");
}

TEST(ScanScope, ReadsANotebook) {
  const nlohmann::json cell{
      {"cell_type", "code"}, {"source", kSettle}, {"outputs", {std::string(9000, 'A')}}};
  const std::string notebook = nlohmann::json{{"cells", nlohmann::json::array({cell})}}.dump(1);
  const Folder folder{{"a.ipynb", notebook}, {"b.py", kSettle}};
  EXPECT_EQ(groups_in(folder), "a.ipynb b.py ; ");
}

TEST(ScanScope, ACommentInAComponentLeavesItsMarkupAlone) {
  const std::string above = "<template><p>// it's</p></template>\n<script>\n";
  const std::string below =
      "function isEmpty(items) {\n  return items.length === 0;\n}\n</script>\n";
  const Folder folder{{"a.vue", above + below}};
  run_cognate(folder.path(), {"doc", "a.vue:3", "--write"});
  EXPECT_THAT(folder.read("a.vue"), testing::AllOf(testing::StartsWith(above + "/**"),
                                                   testing::EndsWith("*/\n" + below)));
}

TEST(ScanScope, ListsTestsLastOrNotAtAll) {
  const Folder folder{{"tests/a.py", kParse},
                      {"b_test.py", kParse},
                      {"c.py", replaced(kParse, "def ", "def test_")},
                      {"d.py", kSettle},
                      {"e.py", kSettle}};
  EXPECT_EQ(groups_in(folder), "d.py e.py ; b_test.py c.py tests/a.py (tests); ");
  EXPECT_EQ(groups_in(folder, {"--no-tests"}), "d.py e.py ; ");
}

TEST(ScanScope, ComparesOnlyAcrossFolders) {
  const Folder folder{
      {"x/a.py", kParse}, {"x/y/b.py", kParse}, {"x/c.py", kSettle}, {"z/d.py", kSettle}};
  EXPECT_EQ(groups_in(folder, {"--across-folders"}), "x/c.py z/d.py ; ");
  EXPECT_EQ(groups_in(folder, {"--across-folders", "x", "z"}), "x/c.py z/d.py ; ");
  EXPECT_EQ(groups_in(folder, {"--across-folders", "x"}), "x/a.py x/y/b.py ; ");
}

TEST(ScanScope, AcceptsOneGroup) {
  const Folder folder{{"a.py", kParse}, {"b.py", kParse}, {"c.py", kSettle}, {"d.py", kSettle}};
  EXPECT_EQ(run_cognate(folder.path(), {"scan", "--accept", "a.py:99"}).status, 2);
  EXPECT_EQ(run_cognate(folder.path(), {"scan", "--accept", "b.py:3"}).status, 0);
  EXPECT_EQ(groups_in(folder), "c.py d.py ; ");
}

TEST(ScanScope, CountsNoLineOfComment) {
  const std::string commented =
      replaced(kSettle, "    total = 0\n", "    # One.\n    total = 0  # Two.\n");
  const Folder folder{{"a.py", commented}, {"b.py", commented}};
  const auto stats = run_cognate(folder.path(), {"scan", "--format=json"}).json()["stats"];
  EXPECT_EQ(stats["lines"], 22);
  EXPECT_EQ(stats["duplicated_lines"], 11);
}

TEST(ScanScope, OneLongExpressionIsACopy) {
  const std::string query = R"(def late(s, now):
    return (s.query(Order.zone, func.sum(Line.price * Line.count))
        .join(Line, Line.order_id == Order.id)
        .filter(Order.due < now, Order.total > 100)
        .group_by(Order.zone).having(func.count(Line.id) > 3).limit(20).all())
)";
  const Folder folder{{"a.py", query},
                      {"b.py", replaced(query, "now", "today")},
                      {"c.py", replaced(query, "Order", "Bill")}};
  EXPECT_EQ(groups_in(folder), "a.py b.py ; ");
  folder.write("b.py", replaced(query, ".limit(20).all()", ".first()"));
  EXPECT_EQ(groups_in(folder), "a.py b.py ; ");
}

TEST(ScanScope, DifferentScriptsInLiteralsAreNoCopy) {
  const auto with_script = [](const std::string& line) {
    std::string script;
    for (int row = 0; row < 40; ++row) script += line + std::to_string(row) + "\n";
    return replaced(kSettle, "order.id", "\"\"\"" + script + "\"\"\"");
  };
  const std::string sql = with_script("DROP TABLE orders_");
  const Folder folder{{"a.py", sql},
                      {"b.py", with_script("<li>an item</li>")},
                      {"c.py", replaced(sql, "_7\n", "_x\n")}};
  EXPECT_EQ(groups_in(folder), "a.py c.py ; ");
}

TEST(ScanScope, AMarkerCoversAWholeNamespace) {
  const std::string function = replaced(kSum, "int[]", "int*");
  const Folder folder{
      {"a.cpp", "// cognate: ignore\nnamespace n {\nint one() { return 1; }\n" + function + "}\n"},
      {"b.cpp", "// cognate: ignore\nnamespace n {\nint one() { return 1; }\n}\n" + function},
      {"c.cpp", function}};
  EXPECT_EQ(groups_in(folder), "b.cpp c.cpp ; ");
}

TEST(ScanScope, AMarkerCoversANamespaceWithoutBraces) {
  const std::string classes = "class One { int F() { return 1; } }\nclass A {\n" + kSum + "}\n";
  const Folder folder{{"a.cs", "// cognate: ignore\nnamespace N.M;\n" + classes},
                      {"b.cs", "namespace N;\n// cognate: ignore\n" + classes},
                      {"c.cs", classes}};
  EXPECT_EQ(groups_in(folder), "b.cs c.cs ; ");
}

TEST(ScanScope, KotlinsSuppressCoversAFunctionOutsideAnyClass) {
  const std::string function = replaced(replaced(kSum, "int sum(int[] items, int limit)",
                                                 "fun sum(items: IntArray, limit: Int): Int"),
                                        "int total = 0;\n  for (int i = 0; i < limit; i++)",
                                        "var total = 0\n  for (i in 0 until limit)");
  const Folder folder{
      {"a.kt", "class A\n@Suppress(\"DuplicatedCode\")\n" + function + "fun one() = 1\n"},
      {"b.kt", function},
      {"c.kt", function}};
  EXPECT_EQ(groups_in(folder), "b.kt c.kt ; ");
}

TEST(ScanScope, OtherToolsMarkersCount) {
  for (const std::string marker :
       {"@SuppressWarnings(\"DuplicatedCode\")", "//noinspection Duplicates", "//nolint:lll,dupl",
        "//nolint:lll"}) {
    const Folder folder{{"A.java", "class A {\n" + marker + "\n" + kSum + "}\n"},
                        {"B.java", "class B {\n" + kSum + "}\n"}};
    EXPECT_EQ(groups_in(folder), marker == "//nolint:lll" ? "A.java B.java ; " : "") << marker;
  }
  const Folder folder{{"a.py", "# pylint: disable=duplicate-code\nx = 1\n" + kParse +
                                   "# pylint: enable=R0801\n" + kSettle},
                      {"b.py", kParse},
                      {"c.py", kSettle}};
  EXPECT_EQ(groups_in(folder), "a.py c.py ; ");
}

}  // namespace
}  // namespace cognate::tests
