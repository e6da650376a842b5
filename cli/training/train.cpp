#include "cli/training/train.h"

#include <fmt/format.h>
#include <tbb/info.h>

#include "analysis/workspace/disk.h"

namespace cognate::cli {
namespace {

const Command kTrain("train", "Train one of the models");

}  // namespace

models::TrainingPlan TrainOptions::plan() const {
  models::TrainingPlan plan = defaults;
  plan.device = shared.device;
  plan.threads = shared.jobs > 0 ? static_cast<int>(shared.jobs) : tbb::info::default_concurrency();
  plan.checkpoint = output.string() + ".checkpoint";
  plan.on_progress = [](const models::TrainingProgress& progress) {
    fmt::print(stderr, "{:3.0f}%  step {}  loss {:.4f}  {:.0f} s\n", 100 * progress.done,
               progress.step, progress.loss, progress.seconds);
  };
  return plan;
}

int TrainOptions::finish(const models::TensorFile& weights) const {
  weights.write(output);
  fmt::print("Wrote {}\n", workspace::display_path(workspace::normal_path(output)));
  return kDone;
}

void add_corpus_option(CLI::App& app, std::filesystem::path& corpus) {
  app.add_option("--corpus", corpus, "The folder that `cognate corpus` made")
      ->capture_default_str();
}

std::shared_ptr<TrainOptions> add_train_options(CLI::App& app, models::TrainingPlan defaults) {
  auto options = std::make_shared<TrainOptions>();
  models::TrainingPlan& plan = options->defaults = std::move(defaults);
  app.option_defaults()->always_capture_default();
  add_corpus_option(app, options->corpus);
  app.add_option("-o,--output", options->output, "The weights file to write")->required();
  app.add_option("--steps", plan.steps, "Batches to train on")->check(CLI::PositiveNumber);
  app.add_option("--budget", plan.budget_seconds, "Finish within this many seconds")
      ->check(CLI::PositiveNumber);
  app.add_option("--learning-rate", plan.learning_rate)->check(CLI::PositiveNumber);
  app.add_option("--seed", plan.seed);
  add_machine_options(app, options->shared);
  return options;
}

}  // namespace cognate::cli
