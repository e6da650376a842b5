// What `drift` sees between two ports: constants, loose twins, and changes on both sides.
#include "tests/support/orchard.h"

namespace cognate::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using PortDrift = OrchardTest;

TEST_F(PortDrift, ConstantsPatternsTablesEnumsAndFieldsAreTwins) {
  edit(kJava, "= 48", "= 50");
  edit(kJava, "{3}", "{4}");
  edit(kJava, "75", "80");
  edit(kJava, "PLUM", "PLUM, QUINCE");
  edit(kJava, "= 35", "= 36");
  EXPECT_THAT(drift(),
              ElementsAre("MAX_CRATES > MAX_CRATES:1 unchanged", "LOT > LOT:2 unchanged",
                          "GRADE_PRICES > GRADE_PRICES:3 unchanged", "Fruit > Fruit:8 unchanged",
                          "spoilage > _spoilage:12 unchanged"));
  edit(kPython, "= 48", "= 50");
  edit(kPython, "{3}", "{4}");
  edit(kPython, "75", "85");
  edit(kPython, "PLUM = 3", "PLUM = 3\n    QUINCE = 4");
  edit(kPython, "= 35", "= 36");
  EXPECT_THAT(drift({"java"}), ElementsAre("GRADE_PRICES > GRADE_PRICES:3 changed-differently"));
}

TEST_F(PortDrift, AnotherSpellingOfAValueIsNoChange) {
  edit(kPython, R"(r"\d{3})", R"("\\d{3})");
  edit(kPython, "= 48", "= 3 << 4");
  edit(kPython, "(40, 55, 75, 110)", "[0x28, 55, 75, 110]");
  EXPECT_THAT(drift(), IsEmpty());
}

TEST_F(PortDrift, AMacroIsAConstant) {
  folder.write("c/orchard.h", "#define MAX_CRATES 48 /* a cart */\n");
  commit_all(folder.path());
  edit("c/orchard.h", "48", "64");
  EXPECT_THAT(drift(), ElementsAre("MAX_CRATES > MAX_CRATES:2 unchanged",
                                   "MAX_CRATES > MAX_CRATES:1 unchanged"));
}

TEST_F(PortDrift, AConstantIsFoundByItsUse) {
  edit(kPython, "MAX_CRATES = 48\n", "\n");
  edit(kPython, "MAX_CRATES", "48");
  commit_all(folder.path());
  edit(kJava, "= 48", "= 50");
  EXPECT_THAT(drift(), ElementsAre("MAX_CRATES > harvest_value:15 unchanged"));
}

TEST_F(PortDrift, AFieldMayHoldCodeOrBeAGetterInTheOtherPort) {
  edit(kJava, "  enum Fruit",
       "  static final Rule RIPENESS = Rule.of(tree -> tree.age > 3 ? 80 : 20);\n  int getRowGap() "
       "{ return 45; }\n  enum Fruit");
  folder.write(kPython, folder.read(kPython) +
                            "\nROW_GAP = 45\n\ndef ripeness():\n    return Rule.of(lambda tree: 80 "
                            "if tree.age > 3 else 20)\n");
  commit_all(folder.path());
  const std::string java = folder.read(kJava);
  edit(kJava, "80", "90");
  edit(kJava, "45", "50");
  EXPECT_THAT(drift(),
              ElementsAre("RIPENESS > ripeness:36 unchanged", "getRowGap > ROW_GAP:33 unchanged"));
  edit(kPython, "80", "90");
  edit(kPython, "45", "50");
  EXPECT_THAT(drift(), IsEmpty());
  folder.write(kJava, java);
  EXPECT_THAT(drift(),
              ElementsAre("ROW_GAP > getRowGap:6 unchanged", "ripeness > RIPENESS:5 unchanged"));
}

TEST_F(PortDrift, ACopyHasItsOwnConstant) {
  folder.write("old/orchard.py", kOrchardPython);
  std::filesystem::remove(folder / kJava);
  commit_all(folder.path());
  edit(kPython, "= 48", "= 50");
  EXPECT_THAT(drift(), ElementsAre("MAX_CRATES > MAX_CRATES:1 unchanged"));
}

TEST_F(PortDrift, ASmallFunctionHasItsTwin) {
  edit(kJava, "- reserved", "- reserved - 1");
  EXPECT_THAT(drift(), ElementsAre("crateLimit > crate_limit:31 unchanged"));
}

TEST_F(PortDrift, FollowsCodeIntoAHelper) {
  edit(kPython, "value -= (distance - 20) * 3 * crates",
       "value = self.after_haulage(value, distance, crates)");
  folder.write(kPython, folder.read(kPython) +
                            "\n    def after_haulage(self, value, distance, crates):\n        "
                            "value -= (distance - 20) * 3 * crates\n        return value\n");
  commit_all(folder.path());
  edit(kJava, "* 3 *", "* 4 *");
  EXPECT_THAT(drift(), ElementsAre("harvestValue > after_haulage:34 unchanged"));
}

TEST_F(PortDrift, ATwinThatChangedMayStillBeBehind) {
  edit(kJava, "* 3 *", "* 4 *");
  edit(kPython, "        self.record_sale", "        print(value)\n        self.record_sale");
  EXPECT_THAT(drift({"java"}), ElementsAre("harvestValue > harvest_value:19 changed-differently"));
  edit(kPython, "        print(value)\n", "");
  edit(kPython, "* 3 *", "* 4 *");
  EXPECT_THAT(drift(), IsEmpty());
  edit(kJava, "/ 1000", "/ 500");
  EXPECT_THAT(drift(), ElementsAre("harvestValue > harvest_value:21 changed-differently"));
  edit(kPython, "// 1000", "// 50");
  EXPECT_THAT(drift({"java"}), ElementsAre("harvestValue > harvest_value:21 changed-differently"));
}

TEST_F(PortDrift, AChangeThatIsHalfPortedLeavesTheTwinBehind) {
  edit(kJava, "distance > 20", "distance > 25");
  edit(kPython, "distance > 20", "distance > 25");
  edit(kJava, "    if (distance >", "    value += grade * 7;\n    if (distance >");
  EXPECT_THAT(drift({"java"}), ElementsAre(testing::EndsWith("changed-differently")));
  edit(kPython, "        if distance >", "        value += grade * 7\n        if distance >");
  EXPECT_THAT(drift(), IsEmpty());
}

TEST_F(PortDrift, AGuardOnAnotherVariableIsNotTheSameGuard) {
  edit(kJava, "    int value =", "    if (grade > 18) return 0;\n    int value =");
  edit(kPython, "        value = GRADE",
       "        if distance > 18:\n            return 0\n        value = GRADE");
  EXPECT_THAT(drift({"java"}), ElementsAre(testing::EndsWith("changed-differently")));
  edit(kPython, "distance > 18", "grade > 18");
  EXPECT_THAT(drift(), IsEmpty());
}

TEST_F(PortDrift, ANewOrderOfStatementsIsAChange) {
  edit(kJava, "    recordSale(value, crates);\n", "");
  edit(kJava, "    if (distance >", "    recordSale(value, crates);\n    if (distance >");
  EXPECT_THAT(drift(), ElementsAre(testing::StartsWith("harvestValue > harvest_value")));
  edit(kPython, "        self.record_sale(value, crates)\n", "");
  edit(kPython, "        if distance >",
       "        self.record_sale(value, crates)\n        if distance >");
  EXPECT_THAT(drift(), IsEmpty());
}

TEST_F(PortDrift, TheNumbersOfAnEnumCountUnlessTheyOnlyCountItsMembers) {
  edit(kPython, "PLUM = 3", "PLUM = 8");
  EXPECT_THAT(drift(), ElementsAre("Fruit > Fruit:5 unchanged"));
  edit(kPython, "APPLE = 1\n    PEAR = 2\n    PLUM = 8", "PEAR = 1\n    APPLE = 2\n    PLUM = 3");
  edit(kJava, "APPLE, PEAR", "PEAR, APPLE");
  EXPECT_THAT(drift(), IsEmpty());
}

TEST_F(PortDrift, ASecondChangeBesideTheFirstWarnsAgain) {
  edit(kJava, "* 3 *", "* 4 *");
  edit(kPython, "* 3 *", "* 4 *");
  edit(kJava, "distance > 20", "distance > 20 && !local");
  EXPECT_THAT(drift(), ElementsAre("harvestValue > harvest_value:18 changed-differently"));
}

TEST_F(PortDrift, APortThatCatchesUpIsQuiet) {
  edit(kJava, "rows[i] > 4", "rows[i] > 4 && isRipe(i, season)");
  commit_all(folder.path());
  edit(kPython, "rows[i] > 4", "rows[i] > 4 and self.is_ripe(i, self.time_of_year)");
  EXPECT_THAT(drift(), IsEmpty());
}

TEST_F(PortDrift, MessagesAndNewOrDeletedFunctionsAreNotes) {
  edit(kJava, "too many crates", "that is too many crates");
  edit(kJava, "public int crateLimit() { return MAX_CRATES - reserved; }",
       "public void prune(Tree tree) { tree.cut(); }\n  private void rest() { sleep(); }");
  EXPECT_THAT(drift(), ElementsAre("reworded harvestValue", "added prune", "deleted crateLimit"));
}

TEST_F(PortDrift, TestsPairByTheirRealNames) {
  folder.write("cpp/orchard_test.cc",
               "TEST_F(OrchardTest, RefusesTooManyCrates) { EXPECT_THROW(orchard.Sell(49)); }\n");
  folder.write("js/orchard.test.js",
               "describe('orchard', () => {\n  it('refuses too many crates', () => {\n    "
               "expect(() => orchard.sell(49)).toThrow();\n  });\n});\n");
  commit_all(folder.path());
  edit("cpp/orchard_test.cc", "49", "51");
  EXPECT_THAT(drift(), ElementsAre("RefusesTooManyCrates > refuses too many crates:3 unchanged"));
}

TEST_F(PortDrift, APortOfHeaderIsEvidence) {
  folder.write("java/Scale.java", "class Scale { int tare(int gross) { return gross - 2; } }\n");
  folder.write("tools/weighing.py",
               "# Port of Scale.java\ndef tare(weight):\n    return weight - 2\n");
  commit_all(folder.path());
  edit("java/Scale.java", "2", "3");
  EXPECT_THAT(drift(), ElementsAre("tare > tare:3 unchanged"));
}

TEST_F(PortDrift, ReportsCarryTheTextTheScoreAndTheEdit) {
  edit(kJava, "* 3 *", "* 4 *");
  const nlohmann::json found = cognate({"drift", "--format=json"}).json()["drift"].at(0);
  EXPECT_EQ(found["old_text"], "      value -= (distance - 20) * 3 * crates;");
  EXPECT_EQ(found["new_text"], "      value -= (distance - 20) * 4 * crates;");
  EXPECT_GT(found["stale"][0]["score"], 0.9);
  EXPECT_EQ(found["stale"][0]["edits"].at(0)["replacement"],
            "            value -= (distance - 20) * 4 * crates\n");
  const nlohmann::json properties =
      cognate({"drift", "--format=sarif"}).json()["runs"][0]["results"][0]["properties"];
  EXPECT_EQ(properties["new_text"], found["new_text"]);
  EXPECT_EQ(properties["stale"][0]["status"], "unchanged");
}

TEST_F(PortDrift, TheAuditPutsAOneSidedCommitFirst) {
  edit(kPython, "distance > 20", "distance >= 20");
  std::filesystem::remove_all(folder / ".git");
  commit_all(folder.path());
  edit(kJava, "rows[i] > 4", "rows[i] > 5");
  edit(kJava, "75", "80");
  commit_all(folder.path());
  const nlohmann::json audit = cognate({"scan", "--audit", "--format=json"}).json()["audit"];
  ASSERT_EQ(audit.size(), 3);
  EXPECT_TRUE(audit[0]["began"].is_object() && audit[1]["began"].is_object());
  EXPECT_THAT(audit[2]["code"].get<std::string>(), HasSubstr("distance"));
}

TEST_F(PortDrift, TheReplayScoresBothHalvesAndTidying) {
  edit(kJava, "* 3 *", "* 4 *");
  edit(kPython, "* 3 *", "* 4 *");
  commit_all(folder.path());
  edit(kPython, "trees += rows[i]", "trees = trees + rows[i]");
  run(folder.path(),
      {"git", "-c", "user.name=a", "-c", "user.email=a@example.org", "commit", "-qam", "Tidy"});
  EXPECT_THAT(cognate({"eval", "commits", "."}).out,
              HasSubstr("2 of 2 mirrored changes are named, and 0 more taken for refactorings. 1 "
                        "of 1 whole commits pass, and 1 of 1 that tidy"));
}

}  // namespace
}  // namespace cognate::tests
