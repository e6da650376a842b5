// `cognate mcp`: the commands as tools for coding agents.
#include <iostream>

#include "cli/options.h"
#include "mcp/server.h"

namespace cognate::cli {
namespace {

Action setup(CLI::App& app) {
  auto options = add_shared_options(app);
  // The protocol fixes the format, and the working directory the project.
  app.remove_option(app.get_option("--format"));
  app.remove_option(app.get_option("--config"));
  return [options] {
    const Session session(*options);
    Context context = session.context();
    context.on_progress = nullptr;
    mcp::serve(std::cin, std::cout, context);
    return kDone;
  };
}

const Command kMcp("mcp", "Serve this project to coding agents, on standard input and output",
                   setup);

}  // namespace
}  // namespace cognate::cli
