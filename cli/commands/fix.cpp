// `cognate fix`: patches for a wrong line, or for a failing test.
#include <fmt/format.h>
#include <algorithm>
#include "cli/interrupt.h"
#include "cli/options.h"
#include "engine/fixes.h"
#include "engine/target.h"
#include "report/patches.h"
#include "report/terminal.h"
#include "support/error.h"

namespace cognate::cli {
namespace {

namespace fs = std::filesystem;

struct FixOptions {
  std::string target;
  std::string test;
  generation::ModelChoice model;
  std::size_t top = 10;
  double budget = 120;
  std::optional<double> timeout;
  bool write = false;
  std::optional<std::size_t> pick;
  bool no_sandbox = false;
};

// The number of the patch to write, if any. A guess is written only when the user picks it.
std::optional<std::size_t> patch_to_write(const FixOptions& options,
                                          const std::vector<repair::Patch>& patches) {
  if (options.pick) {
    if (*options.pick <= patches.size()) return options.pick;
    throw Error(
        fmt::format("there is no patch {}; the list has {}", *options.pick, patches.size()));
  }
  const auto verified = std::ranges::find_if(patches, &repair::Patch::is_verified);
  if (!options.write || verified == patches.end()) return std::nullopt;
  return verified - patches.begin() + 1;
}

int run(const FixOptions& options, const SharedOptions& shared, const Session& session,
        const Context& context) {
  const engine::Target target = engine::parse_target(options.target);
  const workspace::FilePtr file = workspace::load_file(target.path, context);
  engine::RepairJob job{.file = file,
                        .line = target.line,
                        .neighbours = engine::neighbours_of(*file, session.projects(), context),
                        .model = options.model,
                        .top = options.top,
                        .limits = {.stop = context.stop}};
  if (!options.test.empty()) {
    job.tests = {
        {.text = options.test, .folder = fs::current_path(), .confined = !options.no_sandbox},
        repair::Seconds(options.budget)};
    if (options.timeout) job.tests->timeout = repair::Seconds(*options.timeout);
  }
  const engine::RepairResults results = engine::PatchFinder().find_patches(job, context);
  if (!results.compiler_warning.empty()) session.warn(results.compiler_warning);
  if (job.tests) {
    if (results.passed_already) {
      session.warn("the tests already pass, so there is nothing to fix");
    } else if (results.patches.empty()) {
      session.warn(fmt::format("{} tried, and none passed the tests. {}",
                               report::counted(results.tried, "candidate"), results.remark));
    }
  }
  const auto applied = patch_to_write(options, results.patches);
  if (applied) write_edits(*file, {results.patches[*applied - 1].edit_in(file->tree.source)});
  session.print(shared.json() ? report::patches_json(*file, results.patches, applied)
                              : report::patches_text(*file, results.patches, applied));
  if (!options.write || applied || results.passed_already) return kDone;
  if (!results.patches.empty()) {
    session.warn(
        "nothing was written, since these patches are guesses. Choose one with --pick N, or have "
        "them tried with --test CMD");
  }
  return kGateFailed;
}

Action setup(CLI::App& app) {
  auto options = std::make_shared<FixOptions>();
  const CLI::Validator positive = CLI::Range(1e-3, 1e6).description("");
  app.add_option("TARGET", options->target, "The wrong line, or a file in which to look for it")
      ->type_name("FILE[:LINE]")
      ->required();
  app.add_option("--test", options->test,
                 "A shell command that fails now, run in a private copy of the repository")
      ->type_name("CMD");
  app.add_option("--top", options->top, "How many to list")
      ->type_name("N")
      ->check(CLI::PositiveNumber.description(""))
      ->capture_default_str();
  app.add_option("--budget", options->budget, "How long to try patches against the tests")
      ->type_name("SECONDS")
      ->check(positive)
      ->capture_default_str();
  app.add_option("--timeout", options->timeout,
                 "For one run of the tests (default: follows how long they take)")
      ->type_name("SECONDS")
      ->check(positive);
  add_model_options(app, options->model);
  app.add_flag("--write", options->write,
               "Apply the best patch that passed the tests or removes a compiler error");
  app.add_option("--pick", options->pick, "Apply the patch of this number in the list")
      ->type_name("N")
      ->check(CLI::PositiveNumber.description(""));
  app.add_flag("--no-sandbox", options->no_sandbox,
               "Let patches under test write to any file that you can")
      ->needs("--test");
  return [options, shared = add_shared_options(app)] {
    const Session session(*shared);
    return run_interruptibly(session.context(), [&](const Context& context) {
      return run(*options, *shared, session, context);
    });
  };
}

const Command kFix("fix", "Suggest patches for a wrong line or a failing test", setup);

}  // namespace
}  // namespace cognate::cli
