// `eval drift`, `eval history` and `eval commits`, the benchmarks for drift.
#include <fmt/format.h>

#include <numeric>

#include "analysis/workspace/disk.h"
#include "cli/training/train.h"
#include "report/drift.h"
#include "report/json.h"
#include "report/terminal.h"
#include "training/drift/mirrored.h"
#include "training/drift/replay.h"
#include "training/drift/seeded.h"

namespace cognate::cli {
namespace {

Action setup_seeded(CLI::App& app) {
  struct Options {
    std::filesystem::path corpus = "corpus";
    std::size_t changes = 100;
    bool on_training_data = false;
    SharedOptions shared{.no_cache = true};
  };
  auto options = std::make_shared<Options>();
  add_corpus_option(app, options->corpus);
  app.add_option("--changes", options->changes, "How many functions to change in each family")
      ->capture_default_str();
  app.add_flag("--training-data", options->on_training_data,
               "Score the training repositories instead");
  add_machine_options(app, options->shared);
  return [options] {
    const Session session(options->shared);
    const auto role = options->on_training_data ? training::Role::Train : training::Role::Benchmark;
    for (const auto& family : training::Corpus(options->corpus)
                                  .families(role, training::Use::Ports, session.context())) {
      const auto result = training::score_seeded_drift(family, options->changes, session.context());
      session.print(
          fmt::format("{}: {}; {} of {} named, {} offered the change; {} of {} raised a warning\n",
                      report::printable(family.name), report::counted(result.changes, "change"),
                      result.named, report::counted(result.twins, "twin"), result.ported,
                      result.false_alarms, report::counted(result.neutral_edits, "neutral edit")));
    }
    return kDone;
  };
}

Action setup_history(CLI::App& app) {
  auto options = std::make_shared<training::ReplayOptions>();
  auto shared = std::make_shared<SharedOptions>(SharedOptions{.no_cache = true});
  app.add_option("FOLDER", options->folder, "The ports, inside a git repository")
      ->required()
      ->check(CLI::ExistingDirectory);
  app.add_option("--commits", options->commits, "How far back to look")->capture_default_str();
  app.add_option("--sample", options->sample, "How many commits of each kind to replay")
      ->capture_default_str();
  add_machine_options(app, *shared);
  return [options, shared] {
    const Session session(*shared);
    const auto result = training::replay_history(*options, session.context());
    const std::vector<std::size_t>& warnings = result.warnings;
    session.print(
        fmt::format("{} of {} were later followed in another language; {} of {} replayed would "
                    "have been flagged.\n",
                    result.followed, report::counted(result.commits, "commit"), result.flagged,
                    result.followed_sample));
    if (!warnings.empty()) {
      session.print(fmt::format(
          "{} drawn from all got {}: none for {}, median {}, most {}.\n",
          report::counted(warnings.size(), "commit"),
          report::counted(std::reduce(warnings.begin(), warnings.end()), "warning"),
          std::ranges::count(warnings, 0U), warnings[warnings.size() / 2], warnings.back()));
    }
    return kDone;
  };
}

using training::Trial;

report::Json trial_json(const Trial& trial) {
  constexpr std::array kKinds{"half", "whole", "tidy"};
  std::vector<std::string> applied;
  std::set<std::string_view> languages;
  for (const workspace::FilePtr& file : trial.applied) {
    applied.push_back(workspace::display_path(file->path));
    languages.insert(syntax::language_name(file->tree.language));
  }
  report::Json mirrors = report::Json::array();
  for (const auto& [changed, mirror, is_named, is_refactoring] : trial.mirrors) {
    mirrors.push_back({{"changed", report::place_json(changed.after.place())},
                       {"mirror", report::place_json(mirror.before.place())},
                       {"mirror_after", report::place_json(mirror.after.place())},
                       {"changed_before", report::place_json(changed.before.place())},
                       {"named", is_named},
                       {"refactoring", is_refactoring}});
  }
  return {{"kind", kKinds.at(static_cast<std::size_t>(trial.kind))},
          {"commit", trial.commit.id},
          {"subject", trial.commit.summary},
          {"applied", applied},
          {"languages", languages},
          {"mirrors", std::move(mirrors)},
          {"alarms", trial.alarms.empty() ? "" : report::drift_text({trial.alarms}, false)}};
}

std::string summary_of(const std::vector<Trial>& trials) {
  std::size_t mirrors = 0;
  std::size_t named = 0;
  std::size_t refactorings = 0;
  for (const Trial& trial : trials) {
    mirrors += trial.mirrors.size();
    named += std::ranges::count(trial.mirrors, true, &Trial::Mirror::is_named);
    refactorings += std::ranges::count(trial.mirrors, true, &Trial::Mirror::is_refactoring);
  }
  const auto passing = [&](Trial::Kind kind) {
    return fmt::format(
        "{} of {}",
        std::ranges::count_if(
            trials, [&](const Trial& trial) { return trial.kind == kind && trial.alarms.empty(); }),
        std::ranges::count(trials, kind, &Trial::kind));
  };
  return fmt::format(
      "{} of {} mirrored changes are named, and {} more taken for refactorings. {} whole commits "
      "pass, and {} that tidy one port.\n",
      named, mirrors, refactorings, passing(Trial::Kind::Whole), passing(Trial::Kind::Tidy));
}

Action setup_commits(CLI::App& app) {
  struct Options {
    std::vector<std::filesystem::path> folders;
    std::size_t sample = 100;
  };
  auto options = std::make_shared<Options>();
  app.add_option("PATH", options->folders, "The ports, inside a git repository")->required();
  app.add_option("--sample", options->sample, "How many commits of each kind to replay")
      ->capture_default_str();
  return [options, shared = add_shared_options(app)] {
    const Session session(*shared);
    const std::vector<Trial> trials =
        training::replay_commits(options->folders, options->sample, session.context());
    report::Json list = report::Json::array();
    if (shared->json()) std::ranges::transform(trials, std::back_inserter(list), trial_json);
    session.print(shared->json() ? report::json_text({{"trials", list}}) : summary_of(trials));
    return kDone;
  };
}

const Command kCommits("eval commits",
                       "Replay commits that change two ports, and those that tidy one",
                       setup_commits);
const Command kSeeded("eval drift", "How often a seeded change's stale twins are named",
                      setup_seeded);
const Command kHistory("eval history", "What drift would have said about a repository's commits",
                       setup_history);

}  // namespace
}  // namespace cognate::cli
