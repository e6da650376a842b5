// `cognate eval repair`: how often the patches hold the right one.
#include <fmt/format.h>

#include <fstream>
#include <map>

#include "cli/interrupt.h"
#include "cli/options.h"
#include "report/json.h"
#include "support/error.h"
#include "training/repair/benchmark.h"

namespace cognate::cli {
namespace {

struct Options {
  std::filesystem::path tasks;
  std::filesystem::path results;
  std::string model;
  training::RepairTrial trial;
  double test_budget = 0;
  SharedOptions shared{.no_cache = true};
};

// By task. A line that an interruption cut short is left out, and done again.
std::map<std::string, report::Json> read_results(const std::filesystem::path& path) {
  std::map<std::string, report::Json> results;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    const report::Json entry = report::Json::parse(line, nullptr, false);
    if (entry.is_object()) results[entry.value("task", "")] = entry;
  }
  return results;
}

int run(Options options, const Session& session, const Context& context) {
  if (options.test_budget > 0) options.trial.test_budget = repair::Seconds(options.test_budget);
  const auto tasks = training::read_tasks(options.tasks);
  const auto model = repair::load_model(options.model, context.device);
  std::map<std::string, report::Json> results = read_results(options.results);
  std::ofstream log(options.results, std::ios::app);
  if (!(log << '\n')) throw Error("cannot write " + options.results.string());

  struct Tally {
    std::size_t bugs, refused, patched, first, ten, listed;
  };
  std::map<std::string, Tally> tallies;
  for (const training::RepairTask& task : tasks) {
    const std::string name = fmt::format("{}:{}", (task.folder / task.file).string(), task.line);
    if (!results.contains(name)) {
      const auto start = std::chrono::steady_clock::now();
      const training::RepairScore score =
          training::score_repair(task, options.trial, *model, context);
      report::Json patches = report::Json::array();
      for (const repair::Patch& patch : score.patches)
        patches.push_back({patch.start_line, patch.end_line, patch.replacement});
      results[name] = {
          {"task", name},
          {"rank", score.rank},
          {"refusal", score.refusal},
          {"tried", score.tried},
          {"seconds", repair::Seconds(std::chrono::steady_clock::now() - start).count()},
          {"patches", patches}};
      log << results[name].dump(-1, ' ', false, report::Json::error_handler_t::replace) << '\n'
          << std::flush;
    }
    const report::Json& result = results[name];
    const std::size_t rank = result.at("rank");
    Tally& tally = tallies[task.file.extension()];
    ++tally.bugs;
    tally.refused += result.value("refusal", "").empty() ? 0 : 1;
    tally.patched += result.at("patches").empty() ? 0 : 1;
    tally.first += rank == 1 ? 1 : 0;
    tally.ten += rank >= 1 && rank <= 10 ? 1 : 0;
    tally.listed += rank >= 1 ? 1 : 0;
  }
  session.print("Files  Bugs  Refused  With a patch  Reference first  Among ten  Among all\n");
  for (const auto& [extension, tally] : tallies) {
    session.print(fmt::format("{:<5} {:5} {:8} {:13} {:16} {:10} {:10}\n", extension, tally.bugs,
                              tally.refused, tally.patched, tally.first, tally.ten, tally.listed));
  }
  return kDone;
}

Action setup(CLI::App& app) {
  auto options = std::make_shared<Options>();
  repair::Switches& switches = options->trial.switches;
  app.add_option("TASKS", options->tasks, "A list of bugs, as JSON lines")->required();
  app.add_option("--results", options->results,
                 "Each bug's patches go here; bugs that it has are not tried again")
      ->required();
  app.add_option("--model", options->model, "As for `fix`");
  app.add_option("--top", options->trial.top, "How many patches to ask for")->capture_default_str();
  app.add_option("--test-budget", options->test_budget,
                 "Run each bug's tests for up to this many seconds");
  app.add_flag("!--no-line", options->trial.line_given, "Let Cognate find the line");
  app.add_flag("!--no-identifier-constraint", switches.identifier_constraint);
  app.add_flag("!--no-length-control", switches.length_control);
  app.add_flag("!--no-beam", switches.beam);
  app.add_flag("!--no-tree-edits", switches.tree_edits);
  app.add_flag("!--no-edit-network", switches.edit_network);
  add_machine_options(app, options->shared);
  return [options] {
    const Session session(options->shared);
    return run_interruptibly(
        session.context(), [&](const Context& context) { return run(*options, session, context); });
  };
}

const Command kEvalRepair("eval repair", "Score `fix` on a list of bugs", setup);

}  // namespace
}  // namespace cognate::cli
