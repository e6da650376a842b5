#include "cli/shard_scan.h"

#include <boost/scope/scope_exit.hpp>

#include "cli/range.h"
#include "report/json.h"
#include "report/shards.h"
#include "support/error.h"
#include "support/platform/files.h"

namespace cognate::cli {

namespace fs = std::filesystem;

void add_shard_scan_options(CLI::App& app, ShardScanOptions& options) {
  auto* folder = app.add_option("--shards", options.folder,
                                "Scan the repositories that this folder has shards of")
                     ->type_name("FOLDER")
                     ->check(refuse_empty)
                     ->excludes("PATH", "--exclude", "--audit", "--since", "--staged", "--baseline",
                                "--update-baseline", "--accept", "--fail-on", "--threshold");
  auto* work = app.add_option("--work", options.work,
                              "Keep that scan's steps here, so that a later one resumes")
                   ->type_name("FOLDER")
                   ->check(refuse_empty)
                   ->needs(folder);
  auto* list =
      app.add_flag("--list-steps", options.list_steps, "Only print those steps, by stage, as JSON")
          ->needs(folder);
  app.add_option("--step", options.step, "Only run this one")
      ->type_name("NAME")
      ->check(refuse_empty)
      ->needs(work)
      ->excludes(list);
}

int scan_shards(const ShardScanOptions& options, const engine::ScanRequest& usual,
                const report::ScanDisplay& display, const SharedOptions& shared,
                const Session& session) {
  if (shared.format != "text" && !shared.json())
    throw Error("--shards goes with --format text or json");
  const fs::path work =
      options.work ? *options.work
                   : platform::make_private_folder(fs::temp_directory_path(), "cognate-scan-");
  const boost::scope::scope_exit tidy([&] {
    if (std::error_code ignored; !options.work) fs::remove_all(work, ignored);
  });
  const engine::ShardScanRequest request{options.folder.value_or(""),
                                         work,
                                         usual.kinds,
                                         usual.project.settings.copies,
                                         usual.without_tests,
                                         usual.across_folders,
                                         COGNATE_VERSION};
  if (options.list_steps) {
    session.print(report::json_text({{"stages", engine::steps_of(request, session.context())}}));
  } else if (options.step) {
    engine::run_step(*options.step, request, session.context());
  } else {
    const engine::ShardScan scan = engine::scan_shards(request, session.context());
    session.print(shared.json() ? report::shard_scan_json(scan, display.top)
                                : report::shard_scan_text(scan, display.top, display.verbose));
  }
  return kDone;
}

}  // namespace cognate::cli
