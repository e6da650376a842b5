// `eval comments`: first sentences beside those that people wrote.
#include <fmt/format.h>

#include <map>

#include "analysis/comments/describing/bleu.h"
#include "analysis/weights.h"
#include "cli/training/train.h"
#include "models/files/library.h"
#include "report/comments.h"
#include "report/json.h"
#include "training/comments/judging.h"
#include "training/comments/scoring.h"

namespace cognate::cli {
namespace {

using training::kCommentMethods;
using training::ScoredSentence;

struct Options {
  std::filesystem::path corpus = "corpus";
  std::filesystem::path model;
  std::string on = "benchmark";
  std::string removed = "all";
  bool calibration = false;
  std::size_t most = SIZE_MAX;
};

// How often proposals are borne out, by the probability that the judge gave them.
std::string calibration_of(const std::vector<comments::Proposal>& labelled, bool as_json) {
  constexpr std::size_t kBins = 5;
  std::array<std::array<double, 3>, kBins> bins{};
  for (const comments::Proposal& proposal : labelled) {
    std::vector judged{proposal};
    comments::Judge::built_in().weigh(judged);
    auto& [count, expected, found] =
        bins.at(std::min(static_cast<std::size_t>(judged[0].truth * kBins), kBins - 1));
    ++count;
    expected += judged[0].truth;
    found += proposal.truth;
  }
  report::Json json = report::Json::array();
  std::string text = " proposals  expected  borne out\n";
  for (const auto& [count, expected, found] : bins) {
    if (count == 0) continue;
    text += fmt::format("{:>10}{:>10.2f}{:>11.2f}\n", count, expected / count, found / count);
    json.push_back(
        {{"proposals", count}, {"expected", expected / count}, {"borne_out", found / count}});
  }
  return as_json ? report::json_text({{"calibration", json}}) : text;
}

int evaluate(const Options& options, const SharedOptions& shared) {
  const Session session(shared);
  const Context& context = session.context();
  constexpr const char* kContent = models::CommentNetworkApi::kContent;
  const comments::Summarizer summarizer(
      read_weights(options.model.empty() ? models::weights_path(kContent) : options.model,
                   kContent),
      context.device);
  const training::Corpus corpus(options.corpus);
  const auto split =
      options.on == "tune" ? training::CommentSplit::Tune : training::CommentSplit::Benchmark;
  if (options.calibration) {
    session.print(calibration_of(
        labelled_proposals(corpus, split, summarizer, options.most, context), shared.json()));
    return kDone;
  }
  const std::vector<ScoredSentence> rows = training::sum_up_libraries(
      {corpus, split, summarizer, options.removed == "fifth" ? 5U : 1U, options.most},
      comments::Judge::built_in(), context);
  std::map<syntax::Language, std::vector<const ScoredSentence*>> by_language;
  report::Json json = {{"languages", report::Json::object()}, {"sentences", report::Json::array()}};
  for (const ScoredSentence& row : rows) {
    by_language[row.place.language].push_back(&row);
    json["sentences"].push_back({{"target", report::place_json(row.place)},
                                 {"reference", row.reference},
                                 {"summary", row.sentences[0]},
                                 {"source", report::source_name(row.source)}});
  }
  std::string text = fmt::format("{:<16}{:>10}", "BLEU-4, ROUGE-L", "functions");
  for (const char* method : kCommentMethods) text += fmt::format("{:>13}", method);
  for (const auto& [language, own] : by_language) {
    report::Json& figures =
        json["languages"][language_name(language)] = {{"functions", own.size()}};
    text += fmt::format("\n{:<16}{:>10}", language_title(language), own.size());
    for (std::size_t method = 0; method < kCommentMethods.size(); ++method) {
      double bleu = 0;
      double rouge = 0;
      for (const ScoredSentence* row : own) {
        const comments::Words words = comments::plain_words(row->sentences.at(method));
        const comments::Words reference = comments::plain_words(row->reference);
        bleu += 100 * comments::smoothed_bleu(words, reference) / own.size();
        rouge += 100 * comments::rouge_l(words, reference) / own.size();
      }
      figures[kCommentMethods.at(method)] = {{"bleu", report::score_json(bleu)},
                                             {"rouge_l", report::score_json(rouge)}};
      text += fmt::format("{:>8.1f}{:>5.1f}", bleu, rouge);
    }
  }
  session.print(shared.json() ? report::json_text(json) : text + "\n");
  return kDone;
}

Action setup(CLI::App& app) {
  auto options = std::make_shared<Options>();
  add_corpus_option(app, options->corpus);
  app.add_option("--model", options->model, "Weights other than the built-in ones")
      ->type_name("FILE");
  app.add_option("--on", options->on, "Which unseen functions to score on")
      ->check(CLI::IsMember({"benchmark", "tune"}))
      ->capture_default_str();
  app.add_option("--removed", options->removed, "Which of a repository's comments to remove first")
      ->check(CLI::IsMember({"all", "fifth"}))
      ->capture_default_str();
  app.add_flag("--calibration", options->calibration,
               "Show how well the judge's probabilities hold instead");
  app.add_option("--most", options->most, "Score at most this many functions of each repository")
      ->check(CLI::PositiveNumber);
  return [options, shared = add_shared_options(app)] { return evaluate(*options, *shared); };
}

const Command kEvalComments("eval comments", "Score first sentences against people's", setup);

}  // namespace
}  // namespace cognate::cli
