// Changes carried between languages: how they are written, when they are left, and that they run.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <random>

#include "analysis/port/porting.h"
#include "analysis/twins/constants.h"
#include "tests/support/folder.h"
#include "tests/support/ports.h"
#include "tests/support/program.h"
#include "tests/support/snippet.h"
#include "tests/support/tariff.h"

namespace cognate::port {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using namespace tests;

struct Source {
  std::string name;
  std::string text;
};

const Source kC{"fee.c", kTariffC};
const Source kPython{"fee.py", kTariffPython};
const Source kScript{"fee.js", kTariffJavaScript};

workspace::FunctionRef last_definition(const std::string& name, const std::string& text) {
  const workspace::FilePtr file = parse_snippet(name, text);
  return file->tree.functions.empty() ? clones::constants_in(file).back()
                                      : workspace::functions_in({file}).back();
}

// The twin's file with the change, or "left: " and the reason.
std::string ported(const Source& original, const std::string& changed, const Source& twin) {
  const Ported result = port_change(
      {last_definition(original.name, original.text), last_definition(original.name, changed)},
      last_definition(twin.name, twin.text));
  return result ? result.result->tree().source.text() : "left: " + result.reason;
}

std::string ported(const Source& original, std::string_view from, std::string_view to,
                   const Source& twin) {
  return ported(original, with(original.text, from, to), twin);
}

TEST(Translation, AddsAGuardWithItsComment) {
  const std::string guard =
      "    // Nothing to send.\n    if (weight <= 0 || zone == 9) {\n        return 0;\n    }\n    "
      "int total_fee";
  EXPECT_EQ(ported(kC, "    int total_fee", guard, kPython),
            with(kTariffPython, "    total_fee = B",
                 "    # Nothing to send.\n    if weight <= 0 or zone == 9:\n        return 0\n    "
                 "total_fee = B"));
  const Source windows{"fee.js", with(kTariffJavaScript, "\n", "\r\n")};
  EXPECT_EQ(ported(kC, "    int total_fee", guard, windows),
            with(windows.text, "  let totalFee",
                 "  // Nothing to send.\r\n  if (weight <= 0 || zone === 9) {\r\n    return 0;\r\n "
                 " }\r\n  let totalFee"));
}

TEST(Translation, EndsLinesAsTheTwinDoes) {
  const std::string line = "    total_fee -= zone;\n";
  const std::string wrapped = "    if (zone > 0) {\n    " + line + "    }\n";
  EXPECT_EQ(ported(kC, line, wrapped, {"fee.py", with(kTariffPython, "\n", "\r")}),
            with(ported(kC, line, wrapped, kPython), "\n", "\r"));
}

TEST(Translation, DeclaresANewLocalInTheTwinsStyle) {
  const std::string local = "    zone_rebate = zone + 1\n    total_fee -= zone_rebate";
  EXPECT_THAT(ported(kPython, "    total_fee -= zone", local, kScript),
              HasSubstr("  const zoneRebate = zone + 1;\n  totalFee -= zoneRebate;\n"));
  EXPECT_THAT(ported(kPython, "    total_fee -= zone", local, kC),
              HasSubstr("    int zone_rebate = zone + 1;\n    total_fee -= zone_rebate;\n"));
}

TEST(Translation, DeletesMovesAndWrapsStatements) {
  const std::string line = "    total_fee -= zone;\n";
  EXPECT_EQ(ported(kC, line, "", kScript), with(kTariffJavaScript, "  totalFee -= zone;\n", ""));
  EXPECT_THAT(ported(kC, line, "    if (zone > 0) {\n    " + line + "    }\n", kPython),
              HasSubstr("    if zone > 0:\n        total_fee -= zone\n    return"));
  EXPECT_THAT(ported(kC, with(with(kTariffC, line, ""), "    for (", line + "    for ("), kScript),
              HasSubstr("BASE_FEE;\n  totalFee -= zone;\n  for ("));
  EXPECT_THAT(ported(kScript, "    } else {",
                     "    } else if (zone === 5) {\n      totalFee += 1;\n    } else {", kPython),
              HasSubstr("        elif zone == 5:\n            total_fee += 1\n        else:\n      "
                        "      total_fee += zone + 7\n"));
}

TEST(Translation, BringsTheImportConstantAndHelperThatItNeeds) {
  EXPECT_THAT(ported(kC, "total_fee > 9000", "sqrt(total_fee) > 90.5", kPython),
              testing::AllOf(StartsWith("import math\nimport sys\n"),
                             HasSubstr("if math.sqrt(total_fee) > 90.5:")));
  EXPECT_THAT(
      ported(kPython, with(with(kTariffPython, "= 40\n", "= 40\nHEAVY = 60\n"), "> 50", "> HEAVY"),
             kC),
      testing::AllOf(HasSubstr("#define BASE_FEE 40\n#define HEAVY 60\n"),
                     HasSubstr("weight > HEAVY &&")));
  const std::string helped =
      with(with(kTariffC, "int parcel_fee",
                "static int zone_step(int zone) {\n    return zone + 8;\n}\n\nint parcel_fee"),
           "+= zone + 7", "+= zone_step(zone)");
  EXPECT_THAT(
      ported(kC, helped, kScript),
      testing::AllOf(
          HasSubstr("\nfunction zoneStep(zone) {\n  return zone + 8;\n}\n\nfunction parcelFee"),
          HasSubstr("totalFee += zoneStep(zone);")));
}

TEST(Translation, LearnsAnIdiomFromAnotherPairOfTheFiles) {
  const Source original{
      "a.py",
      "def open_lane(lane):\n    if lane < 0:\n        raise ValueError('no lane')\n    return "
      "lane\n\ndef toll(axles):\n    price = axles + 2\n    return price\n"};
  const Source twin{"A.java",
                    "class A {\n  int openLane(int lane) {\n    if (lane < 0)\n      throw new "
                    "IllegalArgumentException(\"no lane\");\n    return lane;\n  }\n  int toll(int "
                    "axles) {\n    int price = axles + 2;\n    return price;\n  }\n}\n"};
  EXPECT_THAT(ported(original, "    price =",
                     "    if axles > 9:\n        raise ValueError('too long')\n    price =", twin),
              HasSubstr("    if (axles > 9)\n      throw new IllegalArgumentException(\"too "
                        "long\");\n    int price"));
}

TEST(Translation, TakesNoExampleFromAnotherType) {
  const Source original{"A.java",
                        "class A {\n  int first(List<Integer> all) { return all.get(0); }\n  int "
                        "tone(Curve curve, int level) { return curve.at2(level); }\n}\n"};
  const Source twin{"a.js",
                    "function first(all) { return all[0]; }\nfunction tone(curve, level) { return "
                    "curve.at2(level); }\n"};
  EXPECT_THAT(ported(original, "at2", "get", twin), StartsWith("left: "));
}

TEST(Translation, EditsTablesAndPatterns) {
  const Source table{"a.py", "UNITS = ['mm', 'cm', 'km']\n"};
  EXPECT_EQ(ported(table, "'cm', ", "'cm', 'dm', ",
                   {"a.c", "const char* UNITS[] = {\n  \"mm\",\n  \"cm\",\n  \"km\"\n};\n"}),
            "const char* UNITS[] = {\n  \"mm\",\n  \"cm\",\n  \"dm\",\n  \"km\"\n};\n");
  EXPECT_EQ(ported(table, "'cm', ", "'cm', 'dm', ",
                   {"a.c", "const char* UNITS[3] = {\"mm\", \"cm\", \"km\"};\n"}),
            "const char* UNITS[4] = {\"mm\", \"cm\", \"dm\", \"km\"};\n");
  EXPECT_EQ(ported(table, "'cm', ", "'cm', 'dm', ",
                   {"a.c", "const char* UNITS[COUNT] = {\"mm\", \"cm\", \"km\"};\n"}),
            "left: the twin's list has a fixed length");
  EXPECT_EQ(ported({"a.js", "const WORD = /^[a-z]+\\d$/;\n"}, "+\\d", "+\\.\\d",
                   {"A.java", R"(class A { static final String WORD = "^[a-z]+\\d$"; })"}),
            R"(class A { static final String WORD = "^[a-z]+\\.\\d$"; })");
}

TEST(Translation, KeepsTheMeaningOrSaysWhyNot) {
  const Source boxed{"Fee.java",
                     "class Fee {\n" +
                         with(with(kTariffC, "#include <stdio.h>\n\n#define BASE_FEE 40",
                                   "static final int BASE_FEE = 40;"),
                              "parcel_fee", "parcelFee") +
                         "}\n"};
  EXPECT_THAT(ported(kPython, "zone + 7", "(zone - 1) % 7", boxed),
              HasSubstr("+= Math.floorMod(zone - 1, 7);"));
  EXPECT_THAT(ported(kC, "zone + 7", "zone / 7", kScript), HasSubstr("+= Math.trunc(zone / 7);"));
  EXPECT_EQ(ported(kC, "zone + 7", "zone / 7", kPython),
            "left: `/` rounds negative numbers otherwise in Python");
  EXPECT_THAT(ported(kPython, "weight * 3", "weight * 3 * 86400", kC), HasSubstr("could overflow"));
  EXPECT_THAT(ported(kPython, "zone != 2", "zone", boxed), HasSubstr("weight > 50 && zone != 0)"));
  EXPECT_THAT(ported(kScript, "zone !== 2", "zone", {"fee.py", with(kTariffPython, ": int", "")}),
              HasSubstr("not known to be true or false"));
  EXPECT_THAT(ported(kScript, "-= zone;", "-= zone / 2;", kPython), HasSubstr("a real number"));
  EXPECT_THAT(ported(kC, "zone + 7", "(short) zone", kScript), StartsWith("left: "));
  EXPECT_THAT(ported(kPython, "zone + 7", "zone - 7",
                     {"fee.c", with(kTariffC, "int zone", "unsigned zone")}),
              StartsWith("left: "));
}

TEST(Translation, GivesALambdaResultsOfItsOwnType) {
  const Source original{"a.ts", "function tone() {\n  return pick((s) => s.dark ? 80 : 40);\n}\n"};
  const Source twin{
      "A.java",
      "class A {\n  Pick tone() {\n    return pick((s) -> s.dark ? 80.0 : 40.0);\n  }\n}\n"};
  EXPECT_THAT(
      ported(original, "s.dark ? 80 : 40",
             "{\n    if (!s.dark) return s.dark ? 1 : 0;\n    return s.dark ? 80 : 40;\n  }", twin),
      HasSubstr("return s.dark ? 1.0 : 0.0;"));
}

TEST(Translation, ReadsAndWritesAnInvertedGuard) {
  const Source original{
      "a.py",
      "def share(count: int):\n    if count < 1:\n        return 0\n    return count + 9\n"};
  const Source twin{"a.swift",
                    "func share(count: Int) -> Int {\n  guard count >= 1 else { return 0 }\n  "
                    "return count + 9\n}\n"};
  EXPECT_THAT(ported(original, "< 1", "<= 1", twin), HasSubstr("guard count > 1 else"));
  EXPECT_THAT(ported(original, "< 1", "< 1 or count == 7", twin),
              HasSubstr("guard count >= 1 && count != 7 else"));
  EXPECT_THAT(ported(twin, ">= 1", "> 1", original), HasSubstr("if count <= 1:"));
  EXPECT_THAT(ported(twin, "+ 9", "+ 1 / 2", original), HasSubstr("may keep its fraction"));
}

TEST(Translation, LeavesWhatTheTwinsNamesOrTypesForbid) {
  const Source original{"A.java",
                        "class A {\n  int clamp(int min, int max) {\n    String unit = \"\";\n    "
                        "return min + max;\n  }\n}\n"};
  EXPECT_THAT(ported(original, "min + max", "Math.max(min, max)",
                     {"a.py", "def clamp(min, max):\n    unit = ''\n    return min + max\n"}),
              HasSubstr("hides the function"));
  EXPECT_THAT(ported(original, "    return", "    unit = null;\n    return",
                     {"a.dart",
                      "int clamp(int min, int max) {\n  var unit = '';\n  return min + max;\n}\n"}),
              HasSubstr("may not fit"));
}

TEST(Translation, TakesNoFieldForAConstantThatEndsAlike) {
  const Source original{"A.java",
                        "class A {\n  static final int MIN_VERSION = 1;\n  int version;\n  boolean "
                        "isOld(int other) { return other < 3; }\n}\n"};
  const Source twin{"a.js",
                    "class A {\n  constructor() { this.version = 2; }\n  isOld(other) { return "
                    "other < 3; }\n}\n"};
  EXPECT_THAT(ported(original, "< 3", "< MIN_VERSION", twin), StartsWith("left: "));
}

TEST(Translation, KnowsStringsAndWideNumbersApart) {
  const Source original{"a.py", "def pad(name: str, size: int):\n    return size + 9\n"};
  const Source java{
      "A.java", "class A {\n  int pad(String name, int size) {\n    return size + 9;\n  }\n}\n"};
  EXPECT_THAT(
      ported(original, "    return", "    if not name:\n        return 0\n    return", java),
      HasSubstr("if (name.isEmpty())"));
  EXPECT_THAT(
      ported(original, "+ 9", "+ len(name)",
             {"a.go", "package a\nfunc pad(name string, size int) int {\n\treturn size + 9\n}\n"}),
      HasSubstr("counts bytes"));
  EXPECT_THAT(
      ported(original, "size + 9", "abs(size) + 9",
             {"a.c",
              "#include <stdlib.h>\nlong pad(char* name, long size) {\n  return size + 9;\n}\n"}),
      HasSubstr("llabs(size)"));
}

TEST(Translation, MakesAllOfAChangeOrNone) {
  const std::string changed = with(with(kTariffC, "> 50", "> 60"), "zone + 7", "lookup(zone)");
  EXPECT_THAT(ported(kC, changed, kPython), StartsWith("left: "));
  const std::string draft =
      draft_change({last_definition("fee.c", kTariffC), last_definition("fee.c", changed)},
                   last_definition("fee.py", kTariffPython));
  EXPECT_THAT(draft, testing::AllOf(HasSubstr("weight > 60"),
                                    HasSubstr("total_fee += <<? lookup(zone) ?>>")));
}

TEST(Translation, KeepsTheTwinsOwnWordsAndScopes) {
  EXPECT_THAT(ported(kC, "    total_fee -= zone;\n", "",
                     {"fee.py", with(kTariffPython, "-= zone", "-= zone  # by contract")}),
              HasSubstr("would be lost"));
  const std::string leaking =
      with(with(kTariffPython, "* 3\n", "* 3\n            last = weight\n"), "-= zone", "-= last");
  EXPECT_THAT(ported(kPython, leaking, kC), HasSubstr("`last` would not be in scope"));
}

// Every port prints its function's result for the same inputs. Each version has a name of its own,
// so that one run of each language covers all the trials.
class Differential : public testing::Test {
 protected:
  static constexpr std::string_view kInputs = "-70000000, -51, -7, -1, 0, 1, 2, 13, 51, 70000000";

  void add(std::size_t language, const std::string& text) {
    const std::string_view name = language == 2 ? "parcelFee" : "parcel_fee";
    const std::string own = fmt::format("fee{}", counts_.at(language)++);
    programs_.at(language) += with(text.substr(text.find(language == 0   ? "int parcel"
                                                         : language == 1 ? "def "
                                                                         : "function ")),
                                   name, own);
    names_.at(language) += own + ", ";
  }

  // One line for each version, in the order in which they were added.
  std::vector<std::string> outputs(std::size_t language) const {
    const std::array<std::string, 3> mains{
        "#include <stdio.h>\n#include <stdlib.h>\n#define BASE_FEE 40\n{0}int main(void) {{ int "
        "(*all[])(int, int) = {{{1}0}}; int in[] = {{{2}}};\n"
        "for (int f = 0; all[f]; f++) {{ for (int i = 0; i < 100; i++) printf(\"%d \", all[f](in[i "
        "/ 10], in[i % 10])); puts(\"\"); }} }}\n",
        "BASE_FEE = 40\n{0}for f in [{1}]:\n    print(''.join(f'{{f(a, b)}} ' for a in [{2}] for b "
        "in [{2}]))\n",
        "const BASE_FEE = 40;\n{0}for (const f of [{1}]) console.log([{2}].flatMap(a => "
        "[{2}].map(b => f(a, b) + ' ')).join(''));\n"};
    const std::array files{"main.c", "main.py", "main.js"};
    const std::array commands{"${CC:-cc} -w main.c -o main && ./main", "python3 main.py",
                              "node main.js"};
    folder_.write(files.at(language),
                  fmt::format(fmt::runtime(mains.at(language)), programs_.at(language),
                              names_.at(language), kInputs));
    const Outcome outcome = run(folder_.path(), {"sh", "-c", commands.at(language)});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    std::vector<std::string> lines;
    std::istringstream stream(outcome.out);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
  }

  std::array<std::size_t, 3> counts_{};

 private:
  Folder folder_;
  std::array<std::string, 3> programs_;
  std::array<std::string, 3> names_;
};

TEST_F(Differential, PortsAgreeOnEveryInputOrTheEditIsDeclined) {
  const std::array sources{kC, kPython, kScript};
  std::mt19937 random(17);
  const auto pick = [&](const std::vector<std::string>& choices) {
    return choices[random() % choices.size()];
  };
  struct Trial {
    std::size_t from, to, original, twin;
    std::string text;
  };
  std::vector<Trial> trials;
  for (std::size_t round = 0; round < 150; ++round) {
    const std::size_t from = round % 3;
    const std::string operand =
        pick({"weight", "zone", "i", "(zone - 3)", "(weight + zone)", "-weight"});
    const std::string sign = pick({"+", "-", "*", "%", "&", "|", "^", ">>",
                                   from == 0   ? "/"
                                   : from == 1 ? "//"
                                               : "+"});
    const std::string value = fmt::format("{} {} {}", operand, sign, pick({"2", "3", "5"}));
    const std::string changed =
        random() % 2 == 0 ? with(sources.at(from).text, "zone + 7", value)
                          : with(sources.at(from).text, "weight > 50",
                                 fmt::format("({}) {} 1", value, pick({"<", ">=", "=="})));
    const std::size_t original = counts_.at(from);
    add(from, changed);
    for (const std::size_t to : {(from + 1) % 3, (from + 2) % 3}) {
      const std::string text = ported(sources.at(from), changed, sources.at(to));
      if (text.starts_with("left: ")) continue;
      trials.push_back({from, to, original, counts_.at(to), changed + text});
      add(to, text);
    }
  }
  const std::array results{outputs(0), outputs(1), outputs(2)};
  for (const Trial& trial : trials)
    EXPECT_EQ(results.at(trial.from).at(trial.original), results.at(trial.to).at(trial.twin))
        << trial.text;
  RecordProperty("ported", static_cast<int>(trials.size()));
  EXPECT_GT(trials.size(), 100U) << "of 300";
}

}  // namespace
}  // namespace cognate::port
