#include <fmt/format.h>

#include "cli/training/train.h"
#include "support/error.h"
#include "training/repair/benchmark.h"

namespace cognate::cli {
namespace {

struct Options : TrainOptions {
  std::vector<std::filesystem::path> lists;
  std::string model;
  bool afresh = false;
};

int run(const Options& options) {
  const Session session(options.shared);
  const auto model = repair::load_model(options.model, session.context().device);
  std::vector<training::RankedBug> bugs;
  std::size_t listed = 0;
  for (const std::filesystem::path& list : options.lists) {
    for (const training::RepairTask& task : training::read_tasks(list)) {
      ++listed;
      training::RankedBug bug = training::ranked_candidates(task, *model, session.context());
      if (std::ranges::any_of(bug, &training::RankedCandidate::is_reference))
        bugs.push_back(std::move(bug));
    }
  }
  if (bugs.empty()) throw Error("no bug has its reference among the candidates");
  fmt::print("Fitting on {} of {} bugs, whose references are candidates\n", bugs.size(), listed);
  return options.finish(repair::ranking_file(training::fit_ranking(
      bugs, model->ranking, options.afresh ? repair::RankingWeights{} : model->ranking)));
}

Action setup(CLI::App& app) {
  auto options = std::make_shared<Options>();
  app.add_option("TASKS", options->lists, "Lists of bugs, as for `eval repair`")->required();
  app.add_option("--model", options->model, "As for `fix`");
  app.add_flag("--afresh", options->afresh, "Keep nothing of the weights that the model has now");
  app.add_option("-o,--output", options->output, "The weights file to write")->required();
  add_machine_options(app, options->shared);
  return [options] { return run(*options); };
}

const Command kTrainRanking("train ranking", "Fit the weights that rank patches", setup);

}  // namespace
}  // namespace cognate::cli
