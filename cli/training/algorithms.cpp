// `train algorithms` and `eval algorithms`, for the network behind `classify`.
#include <fmt/format.h>

#include "analysis/algorithms/techniques.h"
#include "analysis/weights.h"
#include "cli/training/train.h"
#include "models/files/usual_plans.h"
#include "report/json.h"
#include "report/terminal.h"
#include "support/text.h"

#include "training/algorithms/trainer.h"

namespace cognate::cli {
namespace {

using algorithms::Classifier;
using training::Guess;
using training::Split;

std::string confusion_matrix(const std::vector<std::string>& names,
                             const std::vector<Guess>& guesses) {
  std::map<std::pair<std::size_t, std::size_t>, int> counts;
  for (const Guess& guess : guesses) ++counts[{guess.truth, guess.label}];
  std::string text =
      fmt::format("{} of {} right. Rows are the true classes, and columns the model's answers.\n",
                  std::ranges::count(guesses, true, &Guess::right),
                  report::counted(guesses.size(), "held-out file"));
  for (std::size_t label = 0; label < names.size(); ++label)
    text += fmt::format("{:>5}", label + 1);
  for (std::size_t truth = 0; truth < names.size(); ++truth) {
    text += "\n";
    for (std::size_t label = 0; label < names.size(); ++label)
      text += fmt::format("{:>5}", counts[{truth, label}]);
    text += fmt::format("  {} {}", truth + 1, report::printable(names[truth]));
  }
  return text + "\n";
}

int train_own_classes(const std::filesystem::path& folder, bool published,
                      const TrainOptions& options, const Session& session) {
  const auto data = training::ClassFolders::read(folder, session.context());
  session.warn_of(data.skipped, true);
  const models::TensorFile weights = data.train(options.plan(), published);
  session.print(
      confusion_matrix(data.names, training::guess(Classifier(weights, options.shared.device),
                                                   data.samples, Split::Test, session.context())));
  return options.finish(weights);
}

Action setup_train(CLI::App& app) {
  auto options = add_train_options(app, models::kAlgorithmsPlan);
  auto data = std::make_shared<std::filesystem::path>();
  app.add_option("--data", *data, "Learn your own classes: one folder of source files for each")
      ->type_name("DIR")
      ->excludes("--corpus");
  auto trained = std::make_shared<std::filesystem::path>();
  app.add_option("--trained", *trained, "Only choose the threshold for weights from cognate-train")
      ->type_name("FILE")
      ->excludes("--data");
  auto published = std::make_shared<bool>();
  app.add_flag("--published", *published,
               "The published network: four rounds, read out by a gated sum alone")
      ->excludes("--trained");
  return [=] {
    const Session session(options->shared);
    if (!data->empty()) return train_own_classes(*data, *published, *options, session);
    const training::TechniqueTrainer trainer(training::Corpus(options->corpus), session.context());
    models::TensorFile weights = trained->empty()
                                     ? trainer.train(options->plan(), *published)
                                     : read_weights(*trained, models::GraphNetworkApi::kContent);
    trainer.choose_threshold(weights, session.context());
    return options->finish(weights);
  };
}

struct Tally {
  std::size_t samples = 0;
  std::size_t right = 0;
  std::size_t shown = 0;
  std::size_t shown_right = 0;

  void add(const Guess& guess, int threshold) {
    ++samples;
    right += guess.right ? 1 : 0;
    shown += guess.is_shown(threshold) ? 1 : 0;
    shown_right += guess.is_shown(threshold) && guess.right ? 1 : 0;
  }
};

struct EvalOptions {
  std::filesystem::path corpus = "corpus";
  bool tune = false;
};

int evaluate(const EvalOptions& options, const SharedOptions& shared) {
  const Session session(shared);
  const Context& context = session.context();
  const training::Corpus corpus(options.corpus);
  const Classifier& classifier = Classifier::built_in(shared.device);
  const std::vector<std::string>& names = classifier.classes().names;
  const int threshold = classifier.classes().threshold_percent;
  const Split split = options.tune ? Split::Tune : Split::Test;

  std::map<std::string, Tally> tallies;
  for (const Guess& guess :
       training::guess(classifier, training::solution_samples(corpus, context), split, context)) {
    const bool is_plain = guess.truth == algorithms::kOrdinary;
    tallies[is_plain ? "(no technique)" : names.at(guess.truth)].add(guess, threshold);
    if (!is_plain) tallies["(all techniques)"].add(guess, threshold);
  }
  std::vector<training::Sample> collected;
  if (options.tune) collected = training::collection_samples(corpus, context);
  for (const char* row : {"(collections)", "(collections, no names)"}) {
    for (const Guess& guess : training::guess(classifier, collected, split, context))
      tallies[guess.truth == algorithms::kOrdinary ? fmt::format("{}, plain", row) : row].add(
          guess, threshold);
    for (training::Sample& sample : collected) sample.clues = {};
  }
  report::Json json = {{"threshold", report::score_json(threshold / 100.0)}};
  std::string text = fmt::format("{:<32}{:>10}{:>13}{:>10}{:>17}\n", "Unseen problems", "solutions",
                                 "first right", "labelled", "of those, right");
  const auto percent = [](std::size_t part, std::size_t whole) {
    return 100.0 * part / std::max<std::size_t>(whole, 1);
  };
  for (const auto& [name, tally] : tallies) {
    json["classes"][name] = {{"solutions", tally.samples},
                             {"first_right", tally.right},
                             {"labelled", tally.shown},
                             {"labelled_right", tally.shown_right}};
    text += fmt::format("{:<32}{:>10}{:>12.1f}%{:>9.1f}%{:>16.1f}%\n", name, tally.samples,
                        percent(tally.right, tally.samples), percent(tally.shown, tally.samples),
                        percent(tally.shown_right, tally.shown));
  }

  const auto library = training::library_samples(
      corpus, options.tune ? training::Role::Train : training::Role::Benchmark, context);
  report::Json labelled = report::Json::array();
  for (const Guess& guess : training::guess(classifier, library.samples, split, context)) {
    if (!guess.is_shown(threshold)) continue;
    labelled.push_back({{"target", report::place_json(library.places[guess.sample])},
                        {"label", names[guess.label]},
                        {"probability", report::score_json(guess.probability)}});
  }
  const std::size_t functions = options.tune ? library.tune_functions : library.functions;
  text += fmt::format("Unseen libraries: {} of {} get a label ({:.2f}%), at {}% or more\n",
                      labelled.size(), report::counted(functions, "function"),
                      percent(labelled.size(), functions), threshold);
  json["libraries"] = {{"functions", functions}, {"labelled", std::move(labelled)}};
  session.print(shared.json() ? report::json_text(json) : text);
  return kDone;
}

Action setup_eval(CLI::App& app) {
  auto options = std::make_shared<EvalOptions>();
  add_corpus_option(app, options->corpus);
  app.add_flag("--tune", options->tune, "Score on the data kept aside for tuning instead");
  return [options, shared = add_shared_options(app)] { return evaluate(*options, *shared); };
}

const Command kTrainAlgorithms("train algorithms", "Train the network that names algorithms",
                               setup_train);
const Command kEvalAlgorithms("eval algorithms", "Score it on unseen problems and libraries",
                              setup_eval);

}  // namespace
}  // namespace cognate::cli
