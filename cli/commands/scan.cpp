// `cognate scan`: groups of clones, within and across languages, and the gates on them.
#include "engine/scan.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/clones/baseline_file.h"
#include "analysis/workspace/disk.h"
#include "cli/options.h"
#include "cli/range.h"
#include "cli/shard_scan.h"
#include "report/audit.h"
#include "report/scan.h"
#include "report/terminal.h"
#include "support/error.h"

namespace cognate::cli {
namespace {

using clones::CloneKind;

struct ScanOptions {
  std::vector<std::filesystem::path> paths;
  std::vector<std::string> kinds;
  std::vector<std::string> exclude;
  std::optional<std::uint32_t> min_nodes;
  std::optional<std::uint32_t> min_statements;
  std::optional<double> min_similarity;
  bool no_network = false;
  bool no_tests = false;
  bool across_folders = false;
  bool audit = false;
  RangeOptions change;
  std::optional<std::filesystem::path> baseline;
  bool no_baseline = false;
  bool update_baseline = false;
  std::optional<std::string> accept;
  std::vector<std::string> fail_on;
  std::optional<double> threshold;
  report::ScanDisplay display;
  ShardScanOptions shards;
};

// "copy" stands for the three kinds within a language, and "any" and "new" for all four.
std::vector<CloneKind> kinds_named(const std::vector<std::string>& names) {
  std::vector<CloneKind> kinds;
  for (const CloneKind kind :
       {CloneKind::Exact, CloneKind::Renamed, CloneKind::NearMiss, CloneKind::CrossLanguage}) {
    if (std::ranges::any_of(names, [&](const std::string& name) {
          return name == kind_name(kind) || name == "any" || name == "new" ||
                 (name == "copy" && kind != CloneKind::CrossLanguage);
        })) {
      kinds.push_back(kind);
    }
  }
  return kinds;
}

engine::ScanRequest make_request(const ScanOptions& options, const Session& session) {
  engine::ScanRequest request{
      .project = session.projects().with_ports(options.paths),
      .kinds = kinds_named(options.kinds),
      .without_tests = options.no_tests,
      .across_folders = options.across_folders,
      .is_gate = !options.fail_on.empty() || options.threshold || options.update_baseline};
  if (options.change.given()) request.change = options.change.range();
  workspace::Settings& settings = request.project.settings;
  for (const std::string& list : options.exclude)
    std::ranges::move(patterns_in(list), std::back_inserter(settings.exclude));
  workspace::CopySettings& copies = settings.copies;
  copies.min_nodes = options.min_nodes.value_or(copies.min_nodes);
  copies.min_statements = options.min_statements.value_or(copies.min_statements);
  copies.min_similarity = options.min_similarity.value_or(copies.min_similarity);
  copies.network = copies.network && !options.no_network;
  settings.baseline = options.baseline.value_or(settings.baseline);

  // A baseline accepts that twins exist, not that they differ.
  if (options.no_baseline || options.update_baseline || options.audit || options.shards.folder)
    return request;
  if (std::filesystem::exists(settings.baseline)) {
    request.baseline = clones::read_baseline(settings.baseline);
  } else if (!options.accept &&
             (options.baseline || settings.baseline != settings.root / workspace::kBaselineFile)) {
    throw Error(fmt::format("{}: no such baseline; make it with --update-baseline",
                            workspace::display_path(settings.baseline)));
  }
  return request;
}

// Scans, accepts what was found, and leaves no group to report.
engine::Scan scan_into_baseline(const engine::ScanRequest& request, const Session& session) {
  const std::filesystem::path& file = request.project.settings.baseline;
  clones::Baseline earlier = clones::read_baseline(file);
  engine::Scan found = engine::scan(request, session.context());
  clones::write_baseline(file, engine::updated_baseline(std::move(earlier), request, found));
  found.known = std::exchange(found.groups, {});
  session.warn(fmt::format("accepted {} in {}", report::counted(found.known.size(), "group"),
                           workspace::display_path(file)));
  return found;
}

int accept_group(const std::string& place, const engine::ScanRequest& request,
                 const Session& session) {
  const engine::Target target = engine::parse_target(place);
  if (!target.line) throw Error(fmt::format("--accept {}: give a member as FILE:LINE", place));
  const std::filesystem::path& file = request.project.settings.baseline;
  const engine::Scan found = engine::scan(request, session.context());
  clones::write_baseline(file, engine::with_group_at(clones::read_baseline(file), found, target));
  session.warn(fmt::format("accepted 1 group in {}", workspace::display_path(file)));
  return kDone;
}

int apply_gates(const ScanOptions& options, const engine::Scan& found, const Session& session) {
  const std::vector<CloneKind> forbidden = kinds_named(options.fail_on);
  const std::size_t failing = std::ranges::count_if(found.groups, [&](const auto& group) {
    return std::ranges::count(forbidden, group.kind) > 0;
  });
  if (failing > 0)
    session.warn(fmt::format("--fail-on: found {} of clones", report::counted(failing, "group")));
  const bool too_much = options.threshold && found.duplicated_percent() > *options.threshold;
  if (too_much) {
    session.warn(fmt::format("--threshold: {:.2f}% of lines are duplicated, more than {}%",
                             found.duplicated_percent(), *options.threshold));
  }
  return failing > 0 || too_much ? kGateFailed : kDone;
}

std::string rendered(const std::string& format, const engine::Scan& found,
                     const report::ScanDisplay& display, bool is_audit) {
  if (format == "json") return report::scan_json(found, display);

  if (format == "text") return (is_audit ? report::audit_text : report::scan_text)(found, display);
  return report::annotations_as(
      format, (is_audit ? report::audit_annotations : report::scan_annotations)(found, display));
}

int run(const ScanOptions& options, const SharedOptions& shared) {
  const Session session(shared);
  const engine::ScanRequest request = make_request(options, session);
  if (!request.kinds.empty() && !options.fail_on.empty() &&
      std::ranges::find_first_of(request.kinds, kinds_named(options.fail_on)) ==
          request.kinds.end()) {
    throw Error("--fail-on names only kinds that --kind leaves out");
  }
  if (options.shards.folder)
    return scan_shards(options.shards, request, options.display, shared, session);
  if (options.accept) return accept_group(*options.accept, request, session);
  const engine::Scan found = options.update_baseline ? scan_into_baseline(request, session)
                                                     : engine::scan(request, session.context());
  report::ScanDisplay display = options.display;
  if (options.audit || shared.format == "html")
    display.audit = engine::audit(request, found, options.audit, session.context());
  session.print(shared.format == "html"
                    ? report::scan_html(found, display,
                                        engine::port_overview(request, found, session.context()))
                    : rendered(shared.format, found, display, options.audit));
  return apply_gates(options, found, session);
}

void add_search_options(CLI::App& app, ScanOptions& options, const CLI::Validator& is_kind) {
  app.add_option("PATH", options.paths, "Files and folders (default: the working directory)");
  app.add_option("--kind", options.kinds, "Look only for these kinds")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(is_kind);
  app.add_option("--exclude", options.exclude,
                 "Leave out what matches, as in .gitignore; commas separate patterns")
      ->allow_extra_args(false)
      ->type_name("PATTERN");
  app.add_option("--min-nodes", options.min_nodes, "The least size of a copy, in syntax nodes")
      ->check(between(10, 100000));
  app.add_option("--min-statements", options.min_statements, "The fewest statements in a copy")
      ->check(between(1, 100000));
  app.add_option("--min-similarity", options.min_similarity, "The least similarity of a near miss")
      ->check(between(0.5, 1));
  app.add_flag("--no-network", options.no_network,
               "Judge doubtful near misses by a threshold, not the neural network");
  app.add_flag("--no-tests", options.no_tests, "Leave out groups that are all test code");
  app.add_flag("--across-folders", options.across_folders,
               "Report only groups that span two PATHs or shards, or two folders within the one");
  app.add_flag("--audit", options.audit,
               "List where twins differ in meaning, likeliest mistakes first");
  app.add_option("--top", options.display.top, "Show only the first N groups; gates see them all")
      ->type_name("N")
      ->check(CLI::PositiveNumber.description(""));
  app.add_flag("-v,--verbose", options.display.verbose, "List every member and everything skipped");
}

void add_gate_options(CLI::App& app, ScanOptions& options, const CLI::Validator& is_kind) {
  add_range_options(app, options.change, "Report only clones added since this git revision");
  auto* baseline =
      app.add_option("--baseline", options.baseline,
                     "Accepted clones (default: .cognate-baseline.json, if there is one)")
          ->type_name("FILE")
          ->check(refuse_empty);
  auto* update =
      app.add_flag("--update-baseline", options.update_baseline, "Accept every clone found")
          ->excludes("--since", "--staged", "--no-tests", "--across-folders");
  app.add_option("--accept", options.accept, "Accept the one group that has a member here")
      ->type_name("FILE:LINE")
      ->excludes(update);
  app.add_flag("--no-baseline", options.no_baseline, "Report accepted clones too")
      ->excludes(baseline, update);
  app.add_option("--fail-on", options.fail_on, "Exit with 1 if a group of these kinds is reported")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(is_kind);
  app.add_option("--threshold", options.threshold,
                 "Exit with 1 if more than this percentage of lines is reported as copied")
      ->type_name("PERCENT")
      ->check(between(0, 100));
}

Action setup(CLI::App& app) {
  auto options = std::make_shared<ScanOptions>();
  const CLI::Validator is_kind =
      CLI::IsMember({"exact", "renamed", "near-miss", "cross-language", "copy", "any", "new"});
  add_search_options(app, *options, is_kind);
  add_gate_options(app, *options, is_kind);
  add_shard_scan_options(app, options->shards);
  std::vector<std::string> formats = report::annotation_formats();
  formats.emplace_back("html");
  return [options, shared = add_shared_options(app, formats)] { return run(*options, *shared); };
}

const Command kScan("scan", "Find groups of clones, within and across languages", setup);

}  // namespace
}  // namespace cognate::cli
