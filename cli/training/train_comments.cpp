// `train comments`, for the network behind `doc`.
#include "cli/training/train.h"
#include "models/files/library.h"
#include "models/files/usual_plans.h"
#include "training/comments/examples.h"

namespace cognate::cli {
namespace {

struct Experiment {
  std::string encoders = "both";
  bool published = false;
  bool random_split = false;
};

int train(const TrainOptions& options, const Experiment& experiment) {
  auto examples =
      models::CommentExamples::read(training::Corpus(options.corpus).examples("comments"));
  if (experiment.random_split) {
    examples.metadata["random_split"] = "1";
    for (std::size_t index = 0; index < examples.size(); ++index) {
      if (training::is_in_random_fifth(index)) examples.weights[index] = 0;
    }
  }
  const models::CommentDesign design{experiment.encoders != "tree",
                                     experiment.encoders != "sequence", experiment.published};
  return options.finish(
      models::load_api<models::CommentNetworkApi>().train(examples, design, options.plan()));
}

Action setup(CLI::App& app) {
  auto options = add_train_options(app, models::kCommentsPlan);
  auto experiment = std::make_shared<Experiment>();
  app.add_option("--encoders", experiment->encoders, "The LSTM, the Tree-LSTM, or both")
      ->check(CLI::IsMember({"both", "sequence", "tree"}));
  app.add_flag("--published", experiment->published, "Without copying, and without the two names");
  app.add_flag("--random-split", experiment->random_split,
               "Keep a random fifth of the functions aside, for `eval comments --on random-split`");
  return [=] { return train(*options, *experiment); };
}

const Command kTrainComments("train comments", "Train the network that sums up a function", setup);

}  // namespace
}  // namespace cognate::cli
