// `eval graphs`: the network behind `classify`, beside its rivals and without each kind of edge.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/training/train.h"
#include "report/json.h"
#include "training/algorithms/experiment.h"

namespace cognate::cli {
namespace {

using training::Experiment;

struct GraphOptions {
  std::filesystem::path corpus = "corpus";
  std::size_t problems = 30;
  int rounds = Experiment::kRounds;
  std::int64_t steps = 400;
  std::optional<double> learning_rate;
  bool tune = false;
  std::vector<std::string> only;
};

int run(const GraphOptions& options, const SharedOptions& shared) {
  const Session session(shared);
  const Experiment experiment(training::Corpus(options.corpus), options.problems, options.tune,
                              session.context());
  models::TrainingPlan plan{.steps = options.steps, .weight_decay = 0.05, .device = shared.device};
  report::Json results = report::Json::array();
  if (!shared.json()) {
    session.print(fmt::format("{} programs for {} problems, {} steps a round\n",
                              experiment.programs(), options.problems, options.steps));
  }
  for (const training::Entrant& entrant : training::entrants()) {
    if (!options.only.empty() && std::ranges::count(options.only, entrant.name) == 0) continue;
    Experiment::Score total;
    std::vector<double> percents;
    for (int round = 0; round < options.rounds; ++round) {
      session.context().advance(entrant.name, round, options.rounds);
      plan.seed = round + 1;
      plan.learning_rate = options.learning_rate.value_or(entrant.learning_rate);
      const auto [right, tested] = experiment.run(entrant, round, plan);
      total = {total.right + right, total.tested + tested};
      percents.push_back(100.0 * right / tested);
    }
    results.push_back({{"name", entrant.name}, {"right", total.right}, {"tested", total.tested}});
    if (shared.json()) continue;
    session.print(fmt::format("{:<24}{:>5.1f}% of {}   rounds: {:.1f}\n", entrant.name,
                              100.0 * total.right / total.tested, total.tested,
                              fmt::join(percents, " ")));
  }
  if (shared.json()) session.print(report::json_text({{"results", std::move(results)}}));
  return kDone;
}

Action setup(CLI::App& app) {
  auto options = std::make_shared<GraphOptions>();
  std::vector<std::string> names;
  for (const training::Entrant& entrant : training::entrants()) names.emplace_back(entrant.name);
  app.option_defaults()->always_capture_default();
  add_corpus_option(app, options->corpus);
  app.add_option("--problems", options->problems, "How many contest problems to tell apart")
      ->check(CLI::Range(2, 10'000));
  app.add_option("--rounds", options->rounds, "How many fifths of the programs to test on")
      ->check(CLI::Range(1, Experiment::kRounds));
  app.add_option("--steps", options->steps, "Batches to train on in each round")
      ->check(CLI::PositiveNumber);
  app.add_option("--learning-rate", options->learning_rate, "Instead of each one's own")
      ->check(CLI::PositiveNumber);
  app.add_flag("--tune", options->tune, "Use other problems, kept for tuning");
  app.add_option("--only", options->only, "Run just these")->check(CLI::IsMember(names));
  return [options, shared = add_shared_options(app)] { return run(*options, *shared); };
}

const Command kEvalGraphs("eval graphs",
                          "Compare the graph network with rivals on contest programs", setup);

}  // namespace
}  // namespace cognate::cli
