// `eval ports`, `eval unrelated` and `eval contests`, the benchmarks for twins.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/training/train.h"
#include "models/files/library.h"
#include "report/terminal.h"
#include "training/twins/contests.h"
#include "training/twins/port_benchmark.h"

namespace cognate::cli {
namespace {

struct Options {
  std::filesystem::path corpus = "corpus";
  SharedOptions shared{.no_cache = true};
  training::BenchmarkOptions benchmark;
  bool on_training_data = false;
  std::vector<std::filesystem::path> encoders;

  std::vector<training::Family> families(training::Use use, const Session& session) const {
    return training::Corpus(corpus).families(
        on_training_data ? training::Role::Train : training::Role::Benchmark, use,
        session.context());
  }
};

// Rows of percentages, with their mean.
class Table {
 public:
  Table(const Session& session, std::string_view heading, std::string_view total,
        const std::vector<std::string_view>& columns)
      : session_(session), sums_(columns.size()) {
    session.print(fmt::format("{:<44}{:>10}{:>14}\n", heading, total, fmt::join(columns, "")));
  }

  void add(const training::BenchmarkResult& result, const std::vector<std::size_t>& counts) {
    std::vector<double> shares;
    for (const std::size_t count : counts) {
      shares.push_back(100.0 * static_cast<double>(count) /
                       static_cast<double>(std::max<std::size_t>(result.total, 1)));
      sums_[shares.size() - 1] += shares.back();
    }
    ++rows_;
    session_.print(fmt::format("{:<44}{:>10}{:>14.2f}\n", report::printable(result.name),
                               result.total, fmt::join(shares, "")));
  }

  void finish() {
    for (double& sum : sums_) sum /= std::max(rows_, 1);
    session_.print(fmt::format("{:<54}{:>14.2f}\n", "mean", fmt::join(sums_, "")));
  }

 private:
  const Session& session_;
  std::vector<double> sums_;
  int rows_ = 0;
};

int run_ports(const Options& options) {
  const Session session(options.shared);
  const auto& models = clones::TwinModels::built_in(options.shared.device);
  const auto families = options.families(training::Use::Ports, session);
  Table table(session, "family", "twins", {"% paired", "% wrong", "TF-IDF paired", "TF-IDF wrong"});
  std::size_t orphans = 0;
  std::size_t orphans_paired = 0;
  for (const training::Family& family : families) {
    const auto result =
        training::score_family(family, models, options.benchmark, session.context());
    if (result.total == 0) continue;
    table.add(result, {result.matcher.right, result.matcher.wrong, result.baseline.right,
                       result.baseline.wrong});
    orphans += result.orphans;
    orphans_paired += result.orphans_paired;
  }
  table.finish();
  if (orphans > 0)
    session.print(fmt::format("{} of {} whose twin was removed got another\n", orphans_paired,
                              report::counted(orphans, "function")));
  return kDone;
}

int run_unrelated(const Options& options) {
  const Session session(options.shared);
  const auto& models = clones::TwinModels::built_in(options.shared.device);
  const auto libraries = options.families(training::Use::Library, session);
  Table table(session, "libraries", "functions", {"% paired", "TF-IDF"});
  for (auto left = libraries.begin(); left != libraries.end(); ++left) {
    for (auto right = left + 1; right != libraries.end(); ++right) {
      // Libraries in one language may well copy from each other.
      if (left->ports.front().name == right->ports.front().name) continue;
      const auto result =
          training::score_unrelated(*left, *right, models, options.benchmark, session.context());
      table.add(result, {result.matcher.wrong, result.baseline.wrong});
    }
  }
  table.finish();
  return kDone;
}

int run_contests(const Options& options) {
  const Session session(options.shared);
  std::vector<std::unique_ptr<models::TreeEncoder>> loaded;
  std::vector<const models::TreeEncoder*> encoders;
  for (const auto& path : options.encoders) {
    const auto file = models::TensorFile::read(path, models::TreeEncoderApi::kContent);
    encoders.push_back(loaded
                           .emplace_back(models::load_api<models::TreeEncoderApi>().load(
                               file, options.shared.device))
                           .get());
  }
  const auto report =
      training::evaluate_contests(training::Corpus(options.corpus), encoders, session.context());
  session.print(fmt::format("Pair F1 on {} from {}\n", report::counted(report.pairs, "pair"),
                            report::counted(report.problems, "unseen problem")));
  const auto print = [&](const std::string& name, const training::PairScores& scores) {
    std::string line =
        fmt::format("{}: {:.2f} (on the tuning problems {:.2f})", report::printable(name),
                    100 * scores.f1, 100 * scores.tuning_f1);
    for (const auto& [languages, f1] : scores.f1_by_languages)
      line += fmt::format("; {} {:.2f}", languages, 100 * f1);
    session.print(line + "\n");
  };
  print("TF-IDF", report.lexical);
  for (std::size_t index = 0; index < encoders.size(); ++index) {
    const std::string name = options.encoders[index].stem();
    print(name, report.encoders[index].alone);
    print(name + " with TF-IDF", report.encoders[index].fused);
    print(name + " with TF-IDF, jointly", report.encoders[index].joint);
  }
  return kDone;
}

std::shared_ptr<Options> add_options(CLI::App& app) {
  auto options = std::make_shared<Options>();
  app.option_defaults()->always_capture_default();
  add_corpus_option(app, options->corpus);
  add_machine_options(app, options->shared);
  return options;
}

template <int (*Run)(const Options&), bool HideNames>
Action setup_matching(CLI::App& app) {
  auto options = add_options(app);
  training::BenchmarkOptions& benchmark = options->benchmark;
  benchmark.hide_names = HideNames;
  app.add_flag("--hide-names,!--show-names", benchmark.hide_names,
               "Whether each function's own name is hidden");
  app.add_flag("--hide-comments", benchmark.hide_comments);
  app.add_option("--min-nodes", benchmark.least_nodes,
                 "Smaller functions are matched, but not counted");
  app.add_option("--min-score", benchmark.least_score, "Instead of the threshold of `twins`")
      ->check(CLI::Range(0.0, 1.0));
  app.add_option("--remove", benchmark.removed, "The share of functions to leave out of each side")
      ->check(CLI::Range(0.0, 1.0));
  app.add_option("--rename", benchmark.renamed,
                 "The share of one side's files whose functions are renamed, and alone counted")
      ->check(CLI::Range(0.0, 1.0));
  app.add_option("--with", benchmark.with_ports,
                 "Score only the pairs that have one of these ports")
      ->delimiter(',');
  app.add_flag("--training-data", options->on_training_data,
               "Score the training repositories instead");
  app.add_flag_callback(
      "--mistakes",
      [&benchmark] {
        benchmark.on_mistake = [](const std::string& text) {
          fmt::print(stderr, "{}\n", report::printable(text));
        };
      },
      "List each mistake on standard error");
  return [options] { return Run(*options); };
}

Action setup_contests(CLI::App& app) {
  auto options = add_options(app);
  app.add_option("encoders", options->encoders, "Encoders trained with --examples contests");
  return [options] { return run_contests(*options); };
}

const Command kEval("eval", "Score the models on the benchmarks");
const Command kPorts("eval ports", "How many known twins are paired in port families",
                     setup_matching<run_ports, true>);
const Command kUnrelated("eval unrelated", "How many functions of unrelated libraries get a twin",
                         setup_matching<run_unrelated, false>);
const Command kContests("eval contests", "Pair F1 on solutions to unseen contest problems",
                        setup_contests);

}  // namespace
}  // namespace cognate::cli
