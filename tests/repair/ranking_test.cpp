#include <gmock/gmock.h>

#include <cmath>

#include "models/files/library.h"
#include "tests/support/folder.h"
#include "tests/support/ports.h"
#include "tests/support/program.h"
#include "training/repair/ranking_fit.h"
#include "training/repair/tasks.h"

namespace cognate::tests {
namespace {

using testing::HasSubstr;

TEST(RankingFit, FindsTheOddsInItsBugsAndLeavesOtherWeights) {
  // The reference is the longer line three times in four.
  std::vector<training::RankedBug> bugs;
  bugs.reserve(400);
  for (int bug = 0; bug < 400; ++bug)
    bugs.push_back({{{.grows = 1}, -2, bug % 4 != 0}, {{}, 0, bug % 4 == 0}});
  const repair::RankingWeights start = repair::values_of({.grows = -2, .shrinks = 5});
  const auto fitted = std::bit_cast<repair::Features>(training::fit_ranking(bugs, start, start));
  EXPECT_NEAR(fitted.grows, std::log(3), 0.1);
  EXPECT_EQ(fitted.shrinks, 5);
  const auto afresh = std::bit_cast<repair::Features>(training::fit_ranking(bugs, start, {}));
  EXPECT_NEAR(afresh.grows, std::log(3), 0.1);
  EXPECT_NEAR(afresh.shrinks, 0, 0.1);
}

class TrainRanking : public testing::Test {
 protected:
  TrainRanking() {
    folder.write("a.py", broken);
    training::write_tasks(
        folder / "bugs.jsonl",
        std::vector(4, training::RepairTask{folder.path(), "a.py", 4, "fixed.txt"}));
    std::filesystem::create_symlink(models::weights_path("repair"), folder / "own.safetensors");
  }

  Outcome fix() const {
    return run_cognate(folder.path(),
                       {"fix", "a.py:4", "--model=own.safetensors", "--format=json"});
  }
  Outcome train() const {
    return run_cognate(folder.path(),
                       {"train", "ranking", "bugs.jsonl", "-o", "own-ranking.safetensors"});
  }

  const std::string broken =
      "def largest(xs):\n    best = xs[0]\n    for x in xs:\n        if x < best:\n"
      "            best = x\n    return best\n";
  const Folder folder;
};

TEST_F(TrainRanking, TheFileBesideAModelRanksItsPatches) {
  const auto first_patch = [&] {
    return fix().json()["patches"][0]["replacement"].get<std::string>();
  };
  folder.write("fixed.txt", with(broken, "x < best", "best < x"));
  EXPECT_THAT(first_patch(), testing::Not(HasSubstr("best < x")));
  EXPECT_THAT(train().out, HasSubstr("4 of 4 bugs"));
  EXPECT_THAT(first_patch(), HasSubstr("best < x"));
}

TEST_F(TrainRanking, RefusesBugsThatTeachNothing) {
  folder.write("fixed.txt", "def other():\n    return 1\n");
  EXPECT_THAT(train().err, HasSubstr("no bug has its reference"));
}

TEST_F(TrainRanking, WeightsForOtherFeaturesAreRefused) {
  auto file = repair::ranking_file({});
  file.metadata["features"] += " more";
  file.write(folder / "own-ranking.safetensors");
  EXPECT_THAT(fix().err, HasSubstr("own-ranking.safetensors is damaged: it weighs other features"));
}

}  // namespace
}  // namespace cognate::tests
