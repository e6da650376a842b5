// `cognate twins`: pairs the functions of two ports, and says what each has alone.
#include "report/twins.h"
#include "cli/options.h"
#include "report/coverage.h"
#include "support/error.h"

namespace cognate::cli {
namespace {

struct TwinsOptions {
  std::filesystem::path left;
  std::filesystem::path right;
  bool verbose = false;
  bool summary = false;
  engine::CoverageFilter filter;
  std::optional<double> fail_under;
};

int run(const TwinsOptions& options, const SharedOptions& shared) {
  const Session session(shared);
  const engine::PairedPorts ports =
      engine::pair_ports(options.left, options.right, session.projects(), session.context());
  const bool summarises = options.summary || options.fail_under || options.filter.only_public ||
                          !options.filter.texts.empty();
  if (!summarises) {
    session.print(shared.json() ? report::ports_json(ports, nullptr)
                                : report::ports_text(ports, options.verbose));
    return kDone;
  }
  const engine::PortCoverage coverage = engine::coverage_of(ports, options.filter);
  if (!options.filter.texts.empty() && coverage.all.total == 0)
    throw Error("--only: nothing in LEFT matches");
  if (options.fail_under && coverage.api.total == 0)
    throw Error("--fail-under: LEFT has nothing public to count");
  session.print(shared.json() ? report::ports_json(ports, &coverage)
                              : report::coverage_text(coverage, ports, options.verbose));
  return coverage.api.percent() < options.fail_under.value_or(0) ? kGateFailed : kDone;
}

Action setup(CLI::App& app) {
  auto options = std::make_shared<TwinsOptions>();
  app.add_option("LEFT", options->left, "One port: a folder or a file")->required();
  app.add_option("RIGHT", options->right, "The other")->required();
  app.add_flag("-v,--verbose", options->verbose, "List everything skipped, and all of a summary");
  app.add_flag("--summary", options->summary,
               "Say how much of LEFT is in RIGHT, by file and class");
  app.add_flag("--public", options->filter.only_public, "Summarise only the public API");
  app.add_option("--only", options->filter.texts,
                 "Summarise only paths and classes that hold this text")
      ->allow_extra_args(false)
      ->type_name("TEXT");
  app.add_option("--fail-under", options->fail_under,
                 "Exit with 1 if less of the public API is ported")
      ->type_name("PERCENT")
      ->check(between(0, 100));
  return [options, shared = add_shared_options(app)] { return run(*options, *shared); };
}

const Command kTwins("twins", "Pair the functions of two ports", setup);

}  // namespace
}  // namespace cognate::cli
