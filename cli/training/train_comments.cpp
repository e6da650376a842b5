// `train comments` and `train comment-judge`, for the networks behind `doc`.
#include "analysis/weights.h"
#include "cli/training/train.h"
#include "models/files/library.h"
#include "models/files/usual_plans.h"
#include "training/comments/examples.h"
#include "training/comments/judging.h"

namespace cognate::cli {
namespace {

struct Experiment {
  std::string encoders = "both";
  bool published = false;
};

int train(const TrainOptions& options, const Experiment& experiment) {
  const auto examples =
      models::CommentExamples::read(training::Corpus(options.corpus).examples("comments"));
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
  return [=] { return train(*options, *experiment); };
}

Action setup_judge(CLI::App& app) {
  constexpr std::size_t kFromEachRepository = 900;
  auto options = add_train_options(app, {.steps = 12000, .learning_rate = 5e-3});
  return [=] {
    const Session session(options->shared);
    const training::Corpus corpus(options->corpus);
    std::vector<comments::Proposal> proposals;
    for (const auto split : {training::CommentSplit::Train, training::CommentSplit::Tune}) {
      std::ranges::move(labelled_proposals(corpus, split,
                                           comments::Summarizer::built_in(session.context().device),
                                           kFromEachRepository, session.context()),
                        std::back_inserter(proposals));
    }
    models::TrainingPlan plan = options->plan();
    plan.checkpoint.clear();
    models::TensorFile weights = training::train_judge(proposals, plan);
    weights.metadata.merge(corpus.provenance());
    return options->finish(weights);
  };
}

const Command kTrainJudge("train comment-judge", "Train the judge of proposed sentences",
                          setup_judge);
const Command kTrainComments("train comments", "Train the network that sums up a function", setup);

}  // namespace
}  // namespace cognate::cli
