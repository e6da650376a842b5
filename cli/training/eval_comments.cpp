// `eval comments`: first sentences beside those that people wrote.
#include <fmt/format.h>

#include <map>

#include "analysis/comments/describing/bleu.h"
#include "analysis/weights.h"
#include "cli/training/train.h"
#include "models/files/library.h"
#include "report/json.h"
#include "training/comments/scoring.h"

namespace cognate::cli {
namespace {

using training::kCommentMethods;
using training::ScoredSentence;

struct Options {
  std::filesystem::path corpus = "corpus";
  std::filesystem::path model;
  std::string on = "benchmark";
  std::size_t most = SIZE_MAX;
};

std::vector<ScoredSentence> sentences_for(const Options& options, const Context& context) {
  constexpr const char* kContent = models::CommentNetworkApi::kContent;
  const auto weights = read_weights(
      options.model.empty() ? models::weights_path(kContent) : options.model, kContent);
  const comments::Summarizer summarizer(weights, context.device);
  const training::Corpus corpus(options.corpus);
  const training::CommentTrial trial{corpus, summarizer, options.most};
  if (options.on != "random-split") {
    return sum_up_libraries(
        trial,
        options.on == "tune" ? training::CommentSplit::Tune : training::CommentSplit::Benchmark,
        context);
  }
  if (!weights.metadata.contains("random_split")) {
    weights.refuse(
        "it has seen these functions; give --model from `train comments --random-split`");
  }
  return sum_up_random_fifth(trial, context);
}

int evaluate(const Options& options, const SharedOptions& shared) {
  const Session session(shared);
  const std::vector<ScoredSentence> rows = sentences_for(options, session.context());
  std::map<syntax::Language, std::vector<const ScoredSentence*>> by_language;
  report::Json json = {{"languages", report::Json::object()}, {"sentences", report::Json::array()}};
  for (const ScoredSentence& row : rows) {
    by_language[row.place.language].push_back(&row);
    json["sentences"].push_back({{"target", report::place_json(row.place)},
                                 {"reference", row.reference},
                                 {"summary", row.sentences[0]},
                                 {"source", row.by_rule ? "rule" : "model"}});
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
      ->check(CLI::IsMember({"benchmark", "tune", "random-split"}))
      ->capture_default_str();
  app.add_option("--most", options->most, "Score at most this many functions of each repository")
      ->check(CLI::PositiveNumber);
  return [options, shared = add_shared_options(app)] { return evaluate(*options, *shared); };
}

const Command kEvalComments("eval comments", "Score first sentences against people's", setup);

}  // namespace
}  // namespace cognate::cli
