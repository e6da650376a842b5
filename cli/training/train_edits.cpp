#include "cli/training/train.h"
#include "models/files/choice_network.h"
#include "models/files/library.h"
#include "models/files/usual_plans.h"
#include "training/corpus.h"

namespace cognate::cli {
namespace {

Action setup(CLI::App& app) {
  auto options = add_train_options(app, models::kEditsPlan);
  return [options] {
    const auto examples =
        models::ChoiceExamples::read(training::Corpus(options->corpus).examples("edits"));
    return options->finish(
        models::load_api<models::ChoiceNetworkApi>().train(examples, options->plan()));
  };
}

const Command kTrainEdits("train edits", "Train the network that edits lines as people do", setup);

}  // namespace
}  // namespace cognate::cli
