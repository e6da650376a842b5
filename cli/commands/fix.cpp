// `cognate fix`: patches for a wrong line, or for a failing test.
#include <fmt/format.h>
#include <algorithm>
#include "analysis/workspace/disk.h"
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
  std::string check;
  fs::path coverage;
  generation::ModelChoice model;
  std::size_t top = 10;
  double budget = 120;
  std::optional<double> timeout;
  bool write = false;
  bool diff = false;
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

std::optional<repair::TestPlan> plan_of(const FixOptions& options) {
  if (options.test.empty() && options.check.empty()) return std::nullopt;
  const std::string command = options.check.empty() ? options.test
                              : options.test.empty()
                                  ? options.check
                                  : fmt::format("({}\n) && ({}\n)", options.check, options.test);
  return repair::TestPlan{
      .command = {.text = command, .folder = fs::current_path(), .confined = !options.no_sandbox},
      .budget = repair::Seconds(options.budget),
      .timeout = options.timeout ? std::optional(repair::Seconds(*options.timeout)) : std::nullopt,
      .coverage = options.coverage.empty() ? fs::path() : workspace::normal_path(options.coverage),
      .is_check = options.test.empty(),
      .top = options.top};
}

engine::RepairJob job_of(const FixOptions& options, const Session& session,
                         const Context& context) {
  engine::RepairJob job{.model = options.model,
                        .top = options.top,
                        .tests = plan_of(options),
                        .limits = {.stop = context.stop}};
  if (options.no_sandbox && !job.tests) throw Error("--no-sandbox needs --test or --check");
  if (options.target.empty() && !job.tests)
    throw Error(
        "name the wrong line as FILE:LINE, a FILE to look in, or a failing command with --test");
  if (!options.target.empty()) {
    const engine::Target target = engine::parse_target(options.target);
    job.file = workspace::load_file(target.path, context);
    job.line = target.line;
  }
  job.neighbours = job.tests && !job.line
                       ? engine::files_around(fs::current_path(), session.projects(), context)
                       : engine::neighbours_of(*job.file, session.projects(), context);
  return job;
}

int print_diff(const FixOptions& options, const engine::RepairResults& results,
               const Session& session) {
  if (results.patches.empty()) {
    if (!results.passed_already) session.warn("there is no good patch");
    return results.passed_already ? kDone : kGateFailed;
  }
  const repair::Patch& patch =
      results.patches[patch_to_write(options, results.patches).value_or(1) - 1];
  session.print(edits_as_patch(*patch.file, {patch.edit_in(patch.file->tree.source)},
                               workspace::display_path(patch.file->path)));
  return kDone;
}

int run(const FixOptions& options, const SharedOptions& shared, const Session& session,
        const Context& context) {
  const engine::RepairJob job = job_of(options, session, context);
  const engine::RepairResults results = engine::PatchFinder().find_patches(job, context);
  if (!results.compiler_warning.empty()) session.warn(results.compiler_warning);
  if (job.tests) {
    const bool is_check = job.tests->is_check;
    if (results.passed_already) {
      session.warn(fmt::format("the {}, so there is nothing to fix",
                               is_check ? "check already passes" : "tests already pass"));
    } else if (results.patches.empty()) {
      session.warn(fmt::format("{} tried, and none passed the {}. {}",
                               report::counted(results.tried, "candidate"),
                               is_check ? "check" : "tests", results.remark));
    }
  }
  if (options.diff) return print_diff(options, results, session);
  const auto applied = patch_to_write(options, results.patches);
  if (applied) {
    const repair::Patch& patch = results.patches[*applied - 1];
    write_edits(*patch.file, {patch.edit_in(patch.file->tree.source)});
  }
  session.print((shared.json() ? report::patches_json : report::patches_text)(results, applied));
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
  app.add_option("TARGET", options->target,
                 "The wrong line, or a file in which to look for it; with --test or --check, it "
                 "may be left out")
      ->type_name("FILE[:LINE]");
  app.add_option("--test", options->test,
                 "A shell command that fails now, run in a private copy of the repository")
      ->type_name("CMD");
  app.add_option("--check", options->check,
                 "Your compiler or type checker, which each patch must pass")
      ->type_name("CMD");
  app.add_option("--coverage", options->coverage,
                 "An lcov, Cobertura or Go report of the lines that the tests run")
      ->type_name("FILE")
      ->needs("--test");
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
               "Let patches under test write to any file that you can");
  auto shared = add_shared_options(app);
  app.add_flag("--diff", options->diff, "Print the best patch, or the picked one, for `git apply`")
      ->excludes("--write", "--format");
  return [options, shared] {
    const Session session(*shared);
    return run_interruptibly(session.context(), [&](const Context& context) {
      return run(*options, *shared, session, context);
    });
  };
}

const Command kFix("fix", "Suggest patches for a wrong line or a failing test", setup);

}  // namespace
}  // namespace cognate::cli
