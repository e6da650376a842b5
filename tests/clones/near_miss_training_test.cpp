#include <gmock/gmock.h>

#include "analysis/workspace/loader.h"
#include "models/files/library.h"
#include "tests/support/folder.h"
#include "tests/support/samples.h"
#include "tests/support/snippet.h"
#include "training/near_misses/examples.h"
#include "training/near_misses/mutation.h"

namespace cognate::training {
namespace {

TEST(Mutation, LeavesAWellFormedTree) {
  const auto file = tests::parse_snippet("a.py", tests::kSettle + tests::kParse);
  std::mt19937_64 random(1);
  int changed = 0;
  for (int round = 0; round < 300; ++round) {
    const auto mutant = mutate({file, 0}, {1 + (round % 5), round % 4 == 0}, random);
    const syntax::Tree& tree = mutant.tree();
    ASSERT_EQ(tree.end_of(0), tree.nodes.size());
    for (syntax::NodeId node = 0; node < tree.nodes.size(); ++node) {
      syntax::NodeId child = node + 1;
      while (child < tree.end_of(node)) child = tree.end_of(child);
      ASSERT_EQ(child, tree.end_of(node));
    }
    changed += tree.dump(1) != file->tree.dump(1) ? 1 : 0;
  }
  EXPECT_GT(changed, 280);
}

TEST(NearMissJudge, LearnsFromExamplesThatWereWrittenAndReadBack) {
  const tests::Folder folder;
  make_near_miss_examples({workspace::load({COGNATE_SOURCE_DIR "/analysis"}, {}, {}).files}, {})
      .write(folder / "examples");
  const auto examples = models::NearMissExamples::read(folder / "examples");
  const auto& api = models::load_api<models::NearMissApi>();
  api.train(examples, {.token_width = 8, .hidden_width = 8, .pairs_per_batch = 16},
            {.steps = 80, .learning_rate = 0.02})
      .write(folder / "weights");
  const auto judge =
      api.load(models::TensorFile::read(folder / "weights", models::NearMissApi::kContent),
               models::Device::Cpu);

  const std::vector<float> probabilities = judge->judge(examples.pairs).probabilities;
  std::array<double, 2> sums{};
  std::array<double, 2> counts{};
  for (std::size_t at = 0; at < probabilities.size(); ++at) {
    sums[static_cast<int>(examples.labels[at])] += probabilities[at];
    counts[static_cast<int>(examples.labels[at])] += 1;
  }
  EXPECT_GT(sums[1] / counts[1], (sums[0] / counts[0]) + 0.3);
}

}  // namespace
}  // namespace cognate::training
