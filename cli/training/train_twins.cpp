// `train encoder` and `train matcher`, the two models behind twins.
#include "cli/training/train.h"
#include "models/files/library.h"
#include "models/files/tree_encoder.h"
#include "models/files/usual_plans.h"
#include "training/twins/matcher_training.h"

namespace cognate::cli {
namespace {

Action setup_encoder(CLI::App& app) {
  auto options = add_train_options(app, models::kEncoderPlan);
  auto settings = std::make_shared<models::TreeEncoderSettings>();
  auto examples = std::make_shared<std::string>("twins");
  app.add_option("--examples", *examples, "Which of the corpus's example files to learn from")
      ->check(CLI::IsMember({"twins", "contests"}));
  app.add_option("--hold-out", settings->held_out_fold,
                 "A fold to leave unseen, for `train matcher`");
  app.add_option("--width", settings->width)->check(CLI::Range(8, 1024));
  app.add_option("--layers", settings->layers)->check(CLI::Range(1, 8));
  app.add_option("--output-width", settings->output_width)->check(CLI::Range(8, 1024));
  app.add_option("--groups", settings->groups_per_batch, "Groups in a batch")
      ->check(CLI::Range(2, 4096));
  app.add_option("--trees", settings->trees_per_group, "Trees from each group")
      ->check(CLI::Range(2, 64));
  app.add_option("--temperature", settings->temperature)->check(CLI::PositiveNumber);
  app.add_option("--hide-words", settings->hidden_words,
                 "The share of identifier parts hidden in training; 1 abstracts identifiers")
      ->check(CLI::Range(0.0, 1.0));
  app.add_flag("!--no-synonyms", settings->shared_tokens,
               "Give each language its own kinds, operators and library names");
  app.add_flag("!--no-contrastive", settings->contrastive,
               "Classify pairs instead of using the N-pair loss");
  app.add_flag_callback(
      "--published",
      [settings] {
        settings->hidden_words = 1;
        settings->variable_links = settings->mean_pooling = false;
      },
      "The published network: abstract identifiers, no links between uses, max-pooling alone");
  return [=] {
    const auto data =
        models::TreeExamples::read(training::Corpus(options->corpus).examples(*examples));
    return options->finish(
        models::load_api<models::TreeEncoderApi>().train(data, *settings, options->plan()));
  };
}

Action setup_matcher(CLI::App& app) {
  auto options =
      add_train_options(app, {.steps = 10000, .learning_rate = 5e-3, .weight_decay = 0.1});
  auto paths = std::make_shared<std::vector<std::filesystem::path>>();
  app.add_option("encoders", *paths, "Encoders trained with --hold-out, one for each fold")
      ->required();
  return [=] {
    const Session session(options->shared);
    std::vector<models::TensorFile> encoders;
    for (const auto& path : *paths)
      encoders.push_back(models::TensorFile::read(path, models::TreeEncoderApi::kContent));
    models::TrainingPlan plan = options->plan();
    plan.threads = 1;  // the scorers are too small to gain from more
    return options->finish(training::train_matcher(training::Corpus(options->corpus), encoders,
                                                   plan, session.context()));
  };
}

const Command kEncoder("train encoder", "Train the tree encoder", setup_encoder);
const Command kMatcher("train matcher", "Train the scorers that weigh the evidence for twins",
                       setup_matcher);

}  // namespace
}  // namespace cognate::cli
