// `train near-miss` and `eval near-miss`, for the network that judges doubtful copies.
#include <fmt/format.h>

#include "analysis/clones/copies/judge.h"
#include "cli/training/train.h"
#include "models/files/library.h"
#include "models/files/usual_plans.h"
#include "report/json.h"
#include "training/corpus.h"
#include "training/near_misses/scoring.h"

namespace cognate::cli {
namespace {

using models::NearMissApi;

models::NearMissExamples read_examples(const std::filesystem::path& corpus) {
  return models::NearMissExamples::read(training::Corpus(corpus).examples("near-misses"));
}

Action setup_train(CLI::App& app) {
  auto options = add_train_options(app, models::kNearMissPlan);
  auto settings = std::make_shared<models::NearMissSettings>();
  auto* width = app.add_option("--width", settings->hidden_width, "Of each direction of the LSTMs")
                    ->check(CLI::Range(4, 1024));
  app.add_flag("!--no-evidence", settings->evidence, "Decide by the two functions' vectors alone");
  app.add_flag_callback(
         "--published", [settings] { *settings = models::NearMissSettings::published(); },
         "The published network: tokens 100 wide, LSTMs 300 wide, no evidence")
      ->excludes(width);
  return [=] {
    return options->finish(models::load_api<NearMissApi>().train(read_examples(options->corpus),
                                                                 *settings, options->plan()));
  };
}

std::string report(const training::NearMissScores& scores, bool as_json) {
  const auto share = [](std::size_t part, std::size_t whole) {
    return static_cast<double>(part) / static_cast<double>(std::max<std::size_t>(whole, 1));
  };
  report::Json json = {{"copies", scores.total.copies}, {"look_alikes", scores.total.look_alikes}};
  std::string text = fmt::format("Held out and doubtful: {} copies, {} look-alikes\n",
                                 scores.total.copies, scores.total.look_alikes);
  for (const auto& [name, accepted] :
       {std::pair("network", scores.by_network), std::pair("threshold", scores.by_threshold)}) {
    const double copies = share(accepted.copies, scores.total.copies);
    const double look_alikes = share(accepted.look_alikes, scores.total.look_alikes);
    json[name] = {{"copies_accepted", report::score_json(copies)},
                  {"look_alikes_accepted", report::score_json(look_alikes)}};
    text += fmt::format("The {} accepts {:.1f}% of copies and {:.1f}% of look-alikes\n", name,
                        100 * copies, 100 * look_alikes);
  }
  return as_json ? report::json_text(json) : text;
}

Action setup_eval(CLI::App& app) {
  auto corpus = std::make_shared<std::filesystem::path>("corpus");
  add_corpus_option(app, *corpus);
  return [corpus, shared = add_shared_options(app)] {
    const Session session(*shared);
    const models::NearMissExamples examples = read_examples(*corpus);
    const Context& context = session.context();
    session.print(
        report(training::score_near_misses(clones::near_miss_judge(context), examples, context),
               shared->json()));
    return kDone;
  };
}

const Command kTrainNearMiss("train near-miss", "Train the judge of doubtful near misses",
                             setup_train);
const Command kEvalNearMiss("eval near-miss", "Score that judge on held-out projects", setup_eval);

}  // namespace
}  // namespace cognate::cli
