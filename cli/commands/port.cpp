// `cognate port`: makes each change in the twins and copies that it left behind.
#include "engine/port.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/workspace/disk.h"
#include "cli/interrupt.h"
#include "cli/options.h"
#include "cli/range.h"
#include "engine/port_proposals.h"
#include "engine/ticks.h"
#include "engine/upstream.h"
#include "report/port.h"
#include "report/terminal.h"
#include "support/error.h"

namespace cognate::cli {
namespace {

namespace fs = std::filesystem;

struct PortOptions {
  std::vector<std::string> targets;
  std::optional<std::string> since;
  fs::path to;
  std::string test;
  generation::ModelChoice model;
  double timeout = 600;
  bool upstream = false;
  bool diff = false;
  bool write = false;
  bool no_sandbox = false;
};

int draft(const PortOptions& options, const SharedOptions& shared, const Session& session) {
  if (options.targets.size() != 1) throw Error("--to needs one FILE:LINE, the function to draft");
  const workspace::FunctionRef function =
      engine::load_function(engine::parse_target(options.targets.front()), session.context());
  const std::string text =
      port::draft_function(function, workspace::load_file(options.to, session.context()),
                           session.projects().around(options.to).load(session.context()).files);
  session.print(shared.json() ? report::json_text({{"from", report::place_json(function.place())},
                                                   {"path", options.to.string()},
                                                   {"draft", text}})
                              : text);
  return kDone;
}

struct Wanted {
  std::vector<engine::Port> ports;
  workspace::Files files;
  std::vector<workspace::Skipped> left_out;
  int status = kDone;  // even if every edit is made
};

Wanted from_upstream(const PortOptions& options, const std::vector<engine::Target>& targets,
                     const engine::Project& project, const Session& session) {
  engine::UpstreamReport report = engine::upstream_since(options.since, project, session.context());
  Wanted wanted{engine::ports_for(report), report.files, std::move(report.left_out)};
  if (!targets.empty()) {
    std::erase_if(wanted.ports, [&](const engine::Port& each) {
      return std::ranges::none_of(targets, [&](const engine::Target& target) {
        return workspace::lies_within(each.target.file->path, workspace::normal_path(target.path));
      });
    });
    return wanted;
  }
  std::size_t others = 0;
  for (const engine::UpstreamCommit& commit : report.commits)
    others += std::ranges::count_if(commit.items, [](const engine::UpstreamItem& item) {
      return !item.is_settled() && !(item.before && item.here);
    });
  if (others > 0) {
    session.warn(fmt::format("{} new, removed or without a twin; `cognate upstream` lists them",
                             report::counted(others, "more item")));
    wanted.status = kGateFailed;
  }
  return wanted;
}

Wanted from_drift(const PortOptions& options, const std::vector<engine::Target>& targets,
                  const engine::Project& project, const Session& session) {
  engine::DriftReport report =
      engine::drift_since({options.since.value_or("HEAD")}, targets, project, session.context());
  for (const workspace::Skipped& file : report.unread_changes)
    session.warn(fmt::format("cannot port the change to {}: {}", workspace::display_path(file.path),
                             file.reason));
  return {engine::ports_for(report), std::move(report.files), std::move(report.left_out),
          report.unread_changes.empty() ? kDone : kBadInput};
}

void advance(const engine::Project& project, const SharedOptions& shared, const Session& session) {
  const auto settled = engine::upstream_since({}, project, session.context()).settled_revision();
  if (!settled) return;
  engine::record_revision(project.settings, shared.config, *settled);
  session.warn(fmt::format("the port is now in sync up to {:.10}", *settled));
}

int run(const PortOptions& options, const SharedOptions& shared) {
  const Session session(shared);
  if (!options.to.empty()) return draft(options, shared, session);
  if (options.diff && shared.json())
    throw Error("--diff is a format of its own; leave out --format");
  if (options.since && options.since->find("..") != std::string::npos)
    throw Error("port edits the working tree, so --since takes one revision, and no range");
  std::vector<engine::Target> targets;
  std::ranges::transform(options.targets, std::back_inserter(targets), engine::parse_target);
  const engine::Project project =
      session.projects().around(targets.empty() ? "." : targets.front().path);
  Wanted wanted =
      (options.upstream ? from_upstream : from_drift)(options, targets, project, session);
  engine::PortPlan plan =
      engine::plan_ports(std::move(wanted.ports), std::move(wanted.files), session.context());
  plan.left_out = std::move(wanted.left_out);
  if (const auto model = generation::open_text_model(options.model, session.context()))
    engine::add_proposals(plan, *model, !options.test.empty(), session.context());
  // A signal waits for the sandbox to be removed, and for the last file to be written.
  run_interruptibly(session.context(), [&](const Context& context) {
    if (!options.test.empty())
      engine::test_ports(
          plan,
          {.text = options.test, .folder = fs::current_path(), .confined = !options.no_sandbox},
          repair::Seconds(options.timeout), context);
    if (options.write) engine::write_ports(plan);
    return kDone;
  });
  session.print(shared.json()  ? report::port_json(plan)
                : options.diff ? report::port_patch(plan)
                               : report::port_text(plan, options.write));
  if (options.upstream && options.write && !options.since) advance(project, shared, session);
  const auto left = std::ranges::count_if(
      plan.ports, [](const engine::Port& each) { return each.edits.empty(); });
  if (left > 0 && options.diff)
    session.warn(fmt::format("{} left to you; without --diff, each is listed with its reason",
                             report::counted(left, "change")));
  return left > 0 ? kGateFailed : wanted.status;
}

Action setup(CLI::App& app) {
  auto options = std::make_shared<PortOptions>();
  app.add_option("PATH", options->targets,
                 "Port only changes in these files and folders, or at this line")
      ->type_name("PATH[:LINE]");
  auto* since = app.add_option("--since", options->since,
                               "Port what changed since this git revision (default: HEAD)")
                    ->type_name("REV")
                    ->check(refuse_empty);
  auto* upstream = app.add_flag("--upstream", options->upstream,
                                "Port what the upstream has changed since the last sync");
  auto* diff = app.add_flag("--diff", options->diff, "Print the edits as a patch");
  auto* write = app.add_flag("--write", options->write, "Make the edits")->excludes(diff);
  auto* test =
      app.add_option("--test", options->test,
                     "A shell command that must pass with the edits, run in a private copy")
          ->type_name("CMD")
          ->check(refuse_empty);
  app.add_option("--timeout", options->timeout, "For one run of the tests")
      ->type_name("SECONDS")
      ->check(between(1e-3, 1e6))
      ->capture_default_str();
  app.add_flag("--no-sandbox", options->no_sandbox, "Let the tests write to any file that you can")
      ->needs(test);
  add_model_options(app, options->model);
  app.add_option("--to", options->to, "Print a draft of the function at FILE:LINE for this file")
      ->type_name("PATH")
      ->excludes(since, upstream, diff, write, test);
  return [options, shared = add_shared_options(app)] { return run(*options, *shared); };
}

const Command kPort("port", "Make a change in the twins and copies that it left behind", setup);

}  // namespace
}  // namespace cognate::cli
