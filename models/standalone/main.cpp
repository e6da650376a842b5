// Trains the tree encoder from an example file where only libtorch is at hand, such as on a GPU
// machine without tree-sitter. `cognate train` has the full set of options.
#include <cstdio>
#include <exception>
#include <string>
#include <thread>

#include "models/files/library.h"
#include "models/files/tree_encoder.h"

int main(int argc, char** argv) try {
  using namespace cognate::models;
  if (argc != 4) {
    std::fputs("usage: cognate-train EXAMPLES WEIGHTS STEPS\n", stderr);
    return 2;
  }
  const TrainingPlan plan{.steps = std::stoll(argv[3]),
                          .learning_rate = kEncoderLearningRate,
                          .weight_decay = kEncoderWeightDecay,
                          .threads = static_cast<int>(std::thread::hardware_concurrency()),
                          .checkpoint = std::string(argv[2]) + ".checkpoint",
                          .on_progress = [](const TrainingProgress& progress) {
                            std::fprintf(stderr, "%3.0f%%  loss %.4f\n", 100 * progress.done,
                                         progress.loss);
                          }};
  load_api<TreeEncoderApi>().train(TreeExamples::read(argv[1]), {}, plan).write(argv[2]);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "cognate-train: %s\n", error.what());
  return 2;
}
