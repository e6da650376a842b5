// `cognate upstream`: what a port's upstream has changed since the last sync.
#include "engine/upstream.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/options.h"
#include "cli/range.h"
#include "engine/ticks.h"
#include "report/upstream.h"
#include "support/error.h"

namespace cognate::cli {
namespace {

struct UpstreamOptions {
  std::optional<std::string> since;
  std::vector<std::string> done;
  std::vector<std::string> skip;
  std::string reason;
  bool advance = false;
  bool verbose = false;
};

void check_item(const std::string& item, const engine::UpstreamReport& report) {
  for (const auto& [commit, items] : report.commits) {
    for (const engine::UpstreamItem& each : items) {
      if (engine::Ticks::names(item, commit.id, each.upstream.name())) return;
    }
  }
  throw Error(fmt::format(
      "the upstream has no item '{}'; write COMMIT or COMMIT:NAME, as they are listed", item));
}

int run(const UpstreamOptions& options, const SharedOptions& shared) {
  const Session session(shared);
  const engine::Project project = session.projects().around(".");
  const workspace::Settings& settings = project.settings;
  engine::UpstreamReport report = engine::upstream_since(options.since, project, session.context());
  const bool ticks_off = !options.done.empty() || !options.skip.empty();
  if (ticks_off) {
    for (const auto* items : {&options.done, &options.skip}) {
      for (const std::string& item : *items) check_item(item, report);
    }
    engine::Ticks ticks(settings.root);
    for (const std::string& item : options.done) ticks.add(item, "");
    for (const std::string& item : options.skip) ticks.add(item, options.reason);
    report = engine::upstream_since(options.since, project, session.context());
  }
  session.print(shared.json() ? report::upstream_json(report)
                : report::is_annotation_format(shared.format)
                    ? report::annotations_as(shared.format, report::upstream_annotations(report))
                    : report::upstream_text(report, options.verbose));
  if (const auto settled = report.settled_revision(); settled && !options.since) {
    if (ticks_off || options.advance) {
      engine::record_revision(settings, shared.config, *settled);
      session.warn(fmt::format("the port is now in sync up to {:.10}", *settled));
    } else {
      session.warn(fmt::format("nothing is open up to {:.10}; --advance records that", *settled));
    }
  }
  return std::ranges::all_of(report.commits, &engine::UpstreamCommit::is_settled) ? kDone
                                                                                  : kGateFailed;
}

Action setup(CLI::App& app) {
  auto options = std::make_shared<UpstreamOptions>();
  auto* since = app.add_option("--since", options->since,
                               "List from this revision of the upstream (default: the last synced)")
                    ->type_name("REV")
                    ->check(refuse_empty);
  app.add_option("--done", options->done, "Tick these off as ported by hand")
      ->type_name("COMMIT[:NAME]");
  auto* skip = app.add_option("--skip", options->skip, "Tick these off as not wanted here")
                   ->type_name("COMMIT[:NAME]");
  skip->needs(app.add_option("--reason", options->reason, "Why they are skipped")
                  ->type_name("TEXT")
                  ->check(refuse_empty)
                  ->needs(skip));
  app.add_flag("--advance", options->advance,
               "Move the synced revision past the commits that have nothing open")
      ->excludes(since);
  app.add_flag("-v,--verbose", options->verbose, "List what is done or skipped too");
  return [options, shared = add_shared_options(app, report::annotation_formats())] {
    return run(*options, *shared);
  };
}

const Command kUpstream("upstream", "List what a port's upstream has changed since the last sync",
                        setup);

}  // namespace
}  // namespace cognate::cli
