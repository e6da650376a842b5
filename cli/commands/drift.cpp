// `cognate drift`: the twins and copies that a change left behind.
#include <fmt/format.h>

#include "analysis/workspace/disk.h"
#include "cli/options.h"
#include "cli/range.h"
#include "engine/drift.h"
#include "report/drift.h"
#include "report/terminal.h"

namespace cognate::cli {
namespace {

struct DriftOptions {
  std::vector<std::filesystem::path> paths;
  RangeOptions change;
  bool accept = false;
  bool verbose = false;
};

void accept(const std::vector<drift::Drift>& found, const std::filesystem::path& baseline,
            const Session& session) {
  std::vector<drift::FunctionPair> pairs;
  for (const drift::Drift& drift : found) {
    for (const drift::Stale& stale : drift.stale) pairs.emplace_back(drift.after, stale.function);
  }
  drift::mark_intended(baseline, pairs);
  session.warn(fmt::format("marked {} as intended in {}",
                           report::counted(pairs.size(), "difference"),
                           workspace::display_path(baseline)));
}

int run(const DriftOptions& options, const SharedOptions& shared) {
  const Session session(shared);
  const engine::Project project =
      session.projects().around(options.paths.empty() ? "." : options.paths.front());
  engine::DriftReport report =
      engine::drift_since(options.change.range(), options.paths, project, session.context());
  if (options.accept && !report.found.empty())
    accept(std::exchange(report.found, {}), project.settings.baseline, session);
  session.print(shared.json()              ? report::drift_json(report)
                : shared.format == "sarif" ? report::drift_sarif(report)
                                           : report::drift_text(report, options.verbose));
  for (const workspace::Skipped& file : report.unread_changes) {
    session.warn(fmt::format("cannot judge the change to {}: {}; mend it, or exclude it",
                             workspace::display_path(file.path), file.reason));
  }
  if (!report.found.empty()) return kGateFailed;
  return report.unread_changes.empty() ? kDone : kBadInput;
}

Action setup(CLI::App& app) {
  auto options = std::make_shared<DriftOptions>();
  app.add_option("PATH", options->paths, "Report only changes in these files and folders");
  add_range_options(app, options->change, "Compare with this git revision (default: HEAD)");
  app.add_flag("-v,--verbose", options->verbose, "List every stale copy and everything skipped");
  app.add_flag("--accept", options->accept, "Mark what is found as intended, in the baseline file");
  return [options, shared = add_shared_options(app, {"sarif"})] { return run(*options, *shared); };
}

const Command kDrift("drift", "Name the twins and copies that a change left behind", setup);

}  // namespace
}  // namespace cognate::cli
