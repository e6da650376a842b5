#include "cli/training/train.h"
#include "models/files/language_model.h"
#include "models/files/library.h"
#include "models/files/usual_plans.h"
#include "training/corpus.h"

namespace cognate::cli {
namespace {

Action setup(CLI::App& app) {
  auto options = add_train_options(app, models::kRepairPlan);
  auto pretraining = std::make_shared<double>(models::kRepairPretraining);
  app.add_option("--pretraining", *pretraining,
                 "The share of the run that comes before fine-tuning")
      ->check(CLI::Range(0.0, 1.0));
  return [options, pretraining] {
    const auto examples =
        models::LanguageExamples::read(training::Corpus(options->corpus).examples("repair"));
    return options->finish(models::load_api<models::LanguageModelApi>().train(
        examples, *pretraining, options->plan()));
  };
}

const Command kTrainRepair("train repair", "Train the language model that writes patches", setup);

}  // namespace
}  // namespace cognate::cli
