// Trains a model from its example file where only libtorch is at hand, such as on a GPU machine
// without tree-sitter. `cognate train` has the full set of options.
#include <cstdio>
#include <exception>
#include <optional>
#include <string>
#include <thread>

#include "models/files/choice_network.h"
#include "models/files/comment_network.h"
#include "models/files/graph_network.h"
#include "models/files/language_model.h"
#include "models/files/library.h"
#include "models/files/near_miss_judge.h"
#include "models/files/tree_encoder.h"
#include "models/files/usual_plans.h"
#include "support/error.h"

namespace cognate::models {
namespace {

void train(const std::string& examples, const std::string& weights,
           std::optional<std::int64_t> steps) {
  const auto adapted = [&](TrainingPlan plan) {
    plan.steps = steps.value_or(plan.steps);
    plan.threads = static_cast<int>(std::thread::hardware_concurrency());
    plan.checkpoint = weights + ".checkpoint";
    plan.on_progress = [](const TrainingProgress& progress) {
      std::fprintf(stderr, "%3.0f%%  loss %.4f\n", 100 * progress.done, progress.loss);
    };
    return plan;
  };
  const std::string content = TensorFile::read_foreign(examples).setting("content");
  if (content == TreeExamples::kContent) {
    load_api<TreeEncoderApi>()
        .train(TreeExamples::read(examples), {}, adapted(kEncoderPlan))
        .write(weights);
  } else if (content == NearMissExamples::kContent) {
    load_api<NearMissApi>()
        .train(NearMissExamples::read(examples), {}, adapted(kNearMissPlan))
        .write(weights);
  } else if (content == GraphExamples::kContent) {
    const GraphExamples stored = GraphExamples::read(examples);
    std::vector<Graph> graphs;
    TensorFile file =
        load_api<GraphNetworkApi>().train(stored.training_set(graphs), adapted(kAlgorithmsPlan));
    file.metadata.insert(stored.metadata.begin(), stored.metadata.end());
    file.write(weights);
  } else if (content == CommentExamples::kContent) {
    load_api<CommentNetworkApi>()
        .train(CommentExamples::read(examples), {}, adapted(kCommentsPlan))
        .write(weights);
  } else if (content == LanguageExamples::kContent) {
    load_api<LanguageModelApi>()
        .train(LanguageExamples::read(examples), kRepairPretraining, adapted(kRepairPlan))
        .write(weights);
  } else if (content == ChoiceExamples::kContent) {
    load_api<ChoiceNetworkApi>()
        .train(ChoiceExamples::read(examples), adapted(kEditsPlan))
        .write(weights);
  } else {
    throw Error(examples + " holds " + content + ", not examples");
  }
}

}  // namespace
}  // namespace cognate::models

int main(int argc, char** argv) try {
  if (argc != 3 && argc != 4) {
    std::fputs("usage: cognate-train EXAMPLES WEIGHTS [STEPS]\n", stderr);
    return 2;
  }
  cognate::models::train(
      argv[1], argv[2],
      argc == 4 ? std::optional<std::int64_t>(std::stoll(argv[3])) : std::nullopt);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "cognate-train: %s\n", error.what());
  return 2;
}
