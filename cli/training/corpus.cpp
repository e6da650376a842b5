#include "training/corpus.h"

#include <fmt/format.h>

#include "analysis/workspace/disk.h"
#include "cli/options.h"
#include "report/terminal.h"
#include "training/algorithms/trainer.h"
#include "training/comments/examples.h"
#include "training/near_misses/examples.h"
#include "training/repair/edit_examples.h"
#include "training/repair/examples.h"
#include "training/repair/fix_commits.h"
#include "training/repair/tuning_tasks.h"
#include "training/twins/contests.h"
#include "training/twins/encoder_examples.h"

namespace cognate::cli {
namespace {

struct Options {
  std::filesystem::path folder = "corpus";
  std::filesystem::path repositories;
  std::filesystem::path manifest;
  std::string only;
  std::size_t repair_tokens = 28'000'000;
  SharedOptions shared{.no_cache = true};
};

int run(const Options& options) {
  const Session session(options.shared);
  const auto manifest = options.manifest.empty()
                            ? training::Manifest::parse(std::string(training::Manifest::built_in()),
                                                        "the built-in manifest")
                            : training::Manifest::parse(workspace::read_utf8(options.manifest),
                                                        options.manifest.native());
  const auto repositories =
      options.repositories.empty() ? options.folder / "repositories" : options.repositories;
  const auto corpus =
      training::Corpus::create(options.folder, manifest, repositories, session.context());

  const auto write = [&](std::string_view name, const auto& examples, const std::string& summary) {
    examples.write(corpus.examples(name));
    session.print(fmt::format("{}: {}\n", workspace::display_path(corpus.examples(name)), summary));
  };
  const auto write_trees = [&](std::string_view name, const models::TreeExamples& examples) {
    if (examples.topics.empty()) return;
    write(name, examples,
          report::counted(examples.trees.size(), "tree") + " in " +
              report::counted(examples.topics.size(), "group"));
  };
  const auto wanted = [&](std::string_view name) {
    return options.only.empty() || options.only == name;
  };
  if (wanted("twins"))
    write_trees("twins", training::make_twin_examples(corpus, session.context()));
  if (wanted("contests"))
    write_trees("contests", training::make_contest_examples(corpus, session.context()));
  if (wanted("near-misses")) {
    const auto examples = training::make_near_miss_examples(corpus, session.context());
    write("near-misses", examples, report::counted(examples.labels.size(), "pair"));
  }
  if (wanted("algorithms")) {
    const auto examples = training::TechniqueTrainer(corpus, session.context()).examples();
    if (!examples.labels.empty())
      write("algorithms", examples, report::counted(examples.labels.size(), "graph"));
  }
  if (wanted("comments")) {
    const auto examples = training::make_comment_examples(corpus, session.context());
    write("comments", examples, report::counted(examples.size(), "documented function"));
  }
  if (!wanted("repair") && !wanted("edits")) return kDone;
  const auto histories = training::mine_line_changes(corpus, repositories, session.context());
  training::write_fixes(corpus, histories);
  if (wanted("edits")) {
    auto examples = training::make_edit_examples(histories, session.context());
    examples.metadata.merge(corpus.provenance());
    if (!examples.taken.empty())
      write("edits", examples,
            fmt::format("{} in {} changed lines", report::counted(examples.taken.size(), "choice"),
                        examples.metadata.at("changes")));
  }
  if (wanted("repair")) {
    const training::RepairMaterial material(corpus, session.context());
    training::write_tuning_tasks(corpus, material, session.context());
    auto examples =
        training::make_repair_examples(material, options.repair_tokens, session.context());
    examples.metadata.merge(corpus.provenance());
    write("repair", examples,
          fmt::format("{} with {}, and without {} of benchmarks",
                      report::counted(examples.slots.size(), "token"),
                      report::counted(material.fixes.size(), "mined patch line"),
                      report::counted(material.look_alikes, "look-alike")));
  }
  return kDone;
}

Action setup(CLI::App& app) {
  auto options = std::make_shared<Options>();
  app.add_option("folder", options->folder, "Where to make the corpus")->capture_default_str();
  app.add_option("--repositories", options->repositories,
                 "A folder of git repositories, as OWNER/NAME; missing ones are cloned into it");
  app.add_option("--manifest", options->manifest,
                 "A list of repositories, instead of the built-in one");
  app.add_option("--only", options->only, "Write just this example file")
      ->check(CLI::IsMember(
          {"twins", "contests", "near-misses", "algorithms", "comments", "repair", "edits"}));
  app.add_option("--repair-tokens", options->repair_tokens,
                 "About how many the repair examples have")
      ->capture_default_str();
  add_machine_options(app, options->shared);
  return [options] { return run(*options); };
}

const Command kCorpus("corpus", "Fetch training and benchmark code, and write example files",
                      setup);

}  // namespace
}  // namespace cognate::cli
