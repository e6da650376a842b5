// `cognate drift`: the twins and copies that a change left behind.
#include <fmt/format.h>

#include "analysis/drift/since.h"
#include "analysis/workspace/disk.h"
#include "cli/options.h"
#include "cli/report/drift.h"
#include "cli/report/terminal.h"

namespace cognate::cli {
namespace {

struct DriftOptions {
  std::vector<std::filesystem::path> paths;
  std::string since = "HEAD";
  bool accept = false;
};

void accept(const std::vector<drift::Drift>& found, const std::filesystem::path& baseline,
            const Session& session) {
  std::vector<drift::FunctionPair> pairs;
  for (const drift::Drift& drift : found) {
    for (const drift::Stale& stale : drift.stale) pairs.emplace_back(drift.after, stale.function);
  }
  drift::mark_intended(baseline, pairs);
  session.warn(fmt::format("marked {} as intended in {}", counted(pairs.size(), "difference"),
                           workspace::display_path(baseline)));
}

int run(const DriftOptions& options, const SharedOptions& shared) {
  const Session session(shared);
  const workspace::Settings settings =
      session.settings_for(options.paths.empty() ? "." : options.paths.front());
  std::vector<drift::Drift> found =
      drift::drift_since(options.since, options.paths, settings, session.context());
  if (options.accept && !found.empty())
    accept(std::exchange(found, {}), settings.baseline, session);
  const auto report =
      shared.json() ? drift_json : (shared.format == "sarif" ? drift_sarif : drift_text);
  session.print(report(found));
  return found.empty() ? kDone : kGateFailed;
}

Action setup(CLI::App& app) {
  auto options = std::make_shared<DriftOptions>();
  app.add_option("PATH", options->paths, "Report only changes in these files and folders");
  app.add_option("--since", options->since, "Compare the working tree with this git revision")
      ->type_name("REV")
      ->capture_default_str();
  app.add_flag("--accept", options->accept, "Mark what is found as intended, in the baseline file");
  return [options, shared = add_shared_options(app, {"sarif"})] { return run(*options, *shared); };
}

const Command kDrift("drift", "Name the twins and copies that a change left behind", setup);

}  // namespace
}  // namespace cognate::cli
