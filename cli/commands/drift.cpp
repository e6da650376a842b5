// `cognate drift`: the twins and copies that a change left behind.
#include <fmt/format.h>

#include "analysis/workspace/disk.h"
#include "cli/options.h"
#include "cli/range.h"
#include "engine/drift.h"
#include "engine/shards.h"
#include "engine/steering.h"
#include "report/drift.h"
#include "report/terminal.h"
#include "support/error.h"

namespace cognate::cli {
namespace {

struct DriftOptions {
  std::vector<std::string> targets;
  RangeOptions change;
  bool accept = false;
  bool later = false;
  std::string reason;
  bool verbose = false;
  std::optional<std::filesystem::path> shards;
};

void record(const DriftOptions& options, engine::DriftReport& report,
            const std::filesystem::path& baseline, const Session& session) {
  std::size_t pairs = 0;
  for (const drift::Drift& drift : report.found) pairs += drift.stale.size();
  if (options.accept) engine::accept(report.found, baseline, options.reason);
  if (options.later) drift::Debts::record(baseline, report.found, options.reason, report.files);
  session.warn(fmt::format("marked {} as {} in {}", report::counted(pairs, "difference"),
                           options.accept ? "intended" : "to be ported later",
                           workspace::display_path(baseline)));
  report.found.clear();
}

int run(const DriftOptions& options, const SharedOptions& shared) {
  const Session session(shared);
  const bool records = options.accept || options.later;
  if (!records && !options.reason.empty()) throw Error("--reason goes with --accept or --later");
  std::vector<engine::Target> targets;
  std::ranges::transform(options.targets, std::back_inserter(targets), engine::parse_target);
  const engine::Project project =
      session.projects().around(targets.empty() ? "." : targets.front().path);
  engine::DriftReport report =
      options.shards
          ? engine::drift_in_shards(options.change.range(), targets, project, *options.shards,
                                    session.context())
          : engine::drift_since(options.change.range(), targets, project, session.context());
  if (records && !report.found.empty()) {
    record(options, report, project.settings.baseline, session);
  } else if (records && std::ranges::any_of(targets, [](const engine::Target& target) {
               return target.line.has_value();
             })) {
    throw Error("there is no drift at that line, so nothing was marked");
  }
  session.print(shared.json() ? report::drift_json(report)
                : report::is_annotation_format(shared.format)
                    ? report::annotations_as(shared.format, report::drift_annotations(report))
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
  app.add_option("PATH", options->targets,
                 "Report only changes in these files and folders, or at this line")
      ->type_name("PATH[:LINE]");
  add_range_options(app, options->change, "Compare with this git revision (default: HEAD)");
  app.add_flag("-v,--verbose", options->verbose, "List every stale copy and everything skipped");
  auto* accept = app.add_flag("--accept", options->accept,
                              "Mark what is found as intended, in the baseline file");
  app.add_flag("--later", options->later, "Let it pass, but list it until it is ported")
      ->excludes(accept);
  app.add_option("--reason", options->reason, "Why; it is kept beside the mark")->type_name("TEXT");
  app.add_option("--shards", options->shards,
                 "Also look in the other repositories that this folder has shards of")
      ->type_name("FOLDER")
      ->check(refuse_empty)
      ->excludes("--accept", "--later");
  return [options, shared = add_shared_options(app, report::annotation_formats())] {
    return run(*options, *shared);
  };
}

const Command kDrift("drift", "Name the twins and copies that a change left behind", setup);

}  // namespace
}  // namespace cognate::cli
