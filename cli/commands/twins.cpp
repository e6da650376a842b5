// `cognate twins`: pairs the functions of two ports, and says what each has alone.
#include "report/twins.h"
#include "cli/options.h"

namespace cognate::cli {
namespace {

struct TwinsOptions {
  std::filesystem::path left;
  std::filesystem::path right;
  bool verbose = false;
};

int run(const TwinsOptions& options, const SharedOptions& shared) {
  const Session session(shared);
  const engine::PairedPorts ports =
      engine::pair_ports(options.left, options.right, session.projects(), session.context());
  session.print(shared.json() ? report::ports_json(ports)
                              : report::ports_text(ports, options.verbose));
  return kDone;
}

Action setup(CLI::App& app) {
  auto options = std::make_shared<TwinsOptions>();
  app.add_option("LEFT", options->left, "One port: a folder or a file")->required();
  app.add_option("RIGHT", options->right, "The other")->required();
  app.add_flag("-v,--verbose", options->verbose, "List everything skipped");
  return [options, shared = add_shared_options(app)] { return run(*options, *shared); };
}

const Command kTwins("twins", "Pair the functions of two ports", setup);

}  // namespace
}  // namespace cognate::cli
