// How a team steers drift and follows a port: settings, marks, debts, waivers and coverage.
#include "tests/support/orchard.h"

namespace cognate::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Steering : public OrchardTest {
 protected:
  static constexpr const char* kHarvest = "harvestValue > harvest_value:19 unchanged";

  void change_harvest() const { edit(kJava, "* 3 *", "* 4 *"); }
  void commit(const std::string& message) const {
    ASSERT_EQ(run(folder.path(), {"git", "-c", "user.name=a", "-c", "user.email=a@example.org",
                                  "commit", "-qam", message})
                  .status,
              0);
  }
};

TEST_F(Steering, OnlyTheReferenceFailsTheGate) {
  change_harvest();
  folder.write(".cognate.toml", "reference = 'python'");
  EXPECT_THAT(drift(), ElementsAre("not-reference harvestValue"));
  folder.write(".cognate.toml", "reference = 'java'");
  EXPECT_THAT(drift(), ElementsAre(kHarvest));
  folder.write(".cognate.toml", "reference = 'jva'");
  EXPECT_THAT(cognate({"drift"}).err,
              HasSubstr(".cognate.toml:1: `reference` must be a folder or a language"));
}

TEST_F(Steering, PinsOneToManyAndSurvivesAMove) {
  folder.write("python/moved.py",
               "def near(n):\n    return n * 3\n\ndef far(n):\n    return n * 3 + 1\n");
  folder.write(".cognate.toml",
               "[twins]\npairs = [['java/Orchard.java#Orchard.harvestValue', "
               "'python/gone.py#near', 'python/moved.py#far']]");
  commit_all(folder.path());
  change_harvest();
  EXPECT_THAT(drift(), ElementsAre(testing::StartsWith("harvestValue > near"),
                                   testing::StartsWith("harvestValue > far")));
}

TEST_F(Steering, RefusesAPairOrAPort) {
  change_harvest();
  for (const std::string setting : {"not_pairs = [['python/orchard.py#harvest_value', 'java']]",
                                    "not_ported = ['java/Orchard.java#Orchard']"}) {
    folder.write(".cognate.toml", "[twins]\n" + setting);
    EXPECT_THAT(drift(), IsEmpty()) << setting;
  }
  folder.write(".cognate.toml", "[twins]\nnot_ported = ['java/Orchard.java#harvest']");
  EXPECT_THAT(cognate({"drift"}).out, HasSubstr("java/Orchard.java#harvest, which does not exist"));
  folder.write(".cognate.toml", "[twins]\npairs = ['java/Orchard.java#harvestValue']");
  EXPECT_THAT(cognate({"drift"}).err, HasSubstr("`twins.pairs` must be a list of lists"));
}

TEST_F(Steering, AcceptsOneLineWithAReason) {
  change_harvest();
  edit(kJava, "= 48", "= 50");
  EXPECT_EQ(cognate({"drift", "--accept", "java/Orchard.java:22"}).status, 2);
  EXPECT_EQ(
      cognate({"drift", "--accept", "java/Orchard.java:2", "--reason", "bigger carts"}).status, 0);
  EXPECT_THAT(folder.read(".cognate-baseline.json"), HasSubstr("bigger carts"));
  EXPECT_THAT(drift(), ElementsAre(kHarvest));
}

TEST_F(Steering, ADebtIsListedUntilItIsPaid) {
  change_harvest();
  edit(kJava, "= 48", "= 50");
  EXPECT_EQ(cognate({"drift", "--later", "--reason", "next release"}).status, 0);
  EXPECT_THAT(drift(), ElementsAre("later MAX_CRATES", "later harvestValue"));
  commit_all(folder.path());
  std::filesystem::rename(folder / kPython, folder / "python/trees.py");
  EXPECT_THAT(
      cognate({"drift"}).out,
      HasSubstr("is still to be ported to python/trees.py:14 harvest_value (next release)"));
  edit("python/trees.py", "* 3 *", "* 4 *");
  EXPECT_THAT(drift(), ElementsAre("later MAX_CRATES"));
  commit_all(folder.path());
  edit(kJava, "= 50", "= 52");
  EXPECT_THAT(drift(), ElementsAre("MAX_CRATES > MAX_CRATES:1 unchanged", "later MAX_CRATES"));
}

TEST_F(Steering, ADebtStaysWhileHalfOfItIsOwed) {
  change_harvest();
  edit(kJava, "/ 1000", "/ 500");
  EXPECT_EQ(cognate({"drift", "--later"}).status, 0);
  commit_all(folder.path());
  edit(kPython, "* 3 *", "* 4 *");
  EXPECT_THAT(drift(), ElementsAre("later harvestValue"));
  edit(kPython, "// 1000", "// 500");
  EXPECT_THAT(drift(), IsEmpty());
}

TEST_F(Steering, WhatMatchesNothingIsAnError) {
  change_harvest();
  EXPECT_THAT(cognate({"drift", std::string(kJava) + ":999"}).err, HasSubstr("has no line 999"));
  EXPECT_EQ(cognate({"twins", "java", "python", "--only=nothing"}).status, 2);
  folder.write(".cognate.toml", "reference = 'go'");
  EXPECT_EQ(cognate({"drift"}).status, 2);
}

TEST_F(Steering, ADebtMayBeOwedToAFileWithAMappedExtension) {
  folder.write(".cognate.toml", "extensions = { '.script' = 'python' }\n");
  std::filesystem::rename(folder / kPython, folder / "python/trees.script");
  commit_all(folder.path());
  change_harvest();
  EXPECT_EQ(cognate({"drift", "--later", "--reason", "next release"}).status, 0);
  EXPECT_THAT(drift(), ElementsAre("later harvestValue"));
}

TEST_F(Steering, ATrailerWaivesItsOwnCommit) {
  change_harvest();
  commit("Charge more\n\nDrift-Waiver: only the JVM hauls");
  edit(kJava, "= 48", "= 50");
  commit("Bigger carts");
  EXPECT_THAT(drift({"--since=HEAD~2"}),
              ElementsAre("MAX_CRATES > MAX_CRATES:1 unchanged", "waived harvestValue"));
  edit(kJava, "/ 1000", "/ 500");
  EXPECT_THAT(drift({"--since=HEAD~2"}), ElementsAre(testing::_, kHarvest));
}

TEST_F(Steering, TheSummaryCountsThePublicApiFirst) {
  edit(kJava, "  public int crateLimit",
       "  private void rest() { sleep(); }\n  public void prune(Tree tree) { tree.cut(); }\n  "
       "public int crateLimit");
  folder.write("java/test/Helpers.java", "class Helpers { public void plant() { dig(); } }");
  const Outcome summary = cognate({"twins", "java", "python", "--summary"});
  EXPECT_THAT(summary.out, HasSubstr("Orchard lacks prune:31, rest:30"));
  const nlohmann::json coverage =
      cognate({"twins", "java", "python", "--public", "--format=json"}).json()["coverage"];
  EXPECT_EQ(coverage["total"].get<int>() - coverage["ported"].get<int>(), 1);
  EXPECT_EQ(cognate({"twins", "java", "python", "--fail-under=100"}).status, 1);
  EXPECT_EQ(cognate({"twins", "java", "python", "--fail-under=100", "--only=nothing"}).status, 2);
  folder.write(".cognate.toml", "[twins]\nnot_ported = ['java/Orchard.java#prune']");
  EXPECT_EQ(cognate({"twins", "java", "python", "--fail-under=100"}).status, 0);
}

}  // namespace
}  // namespace cognate::tests
