#include <memory>

#include "cli/options.h"
#include "lsp/server.h"

namespace cognate::cli {
namespace {

Action setup(CLI::App& app) {
  auto options = add_shared_options(app);
  // The protocol fixes the format, and each workspace folder has its own settings.
  app.remove_option(app.get_option("--format"));
  app.remove_option(app.get_option("--config"));

  auto daemon = std::make_shared<lsp::DaemonOptions>();
  auto* socket = app.add_option("--socket", daemon->socket,
                                "Run as a daemon that editors share on this socket")
                     ->type_name("PATH");
  auto* connect = app.add_option("--connect", daemon->socket,
                                 "Talk to the daemon on this socket, starting it if need be")
                      ->type_name("PATH")
                      ->excludes(socket);
  app.add_option_function<int>(
         "--idle-timeout",
         [daemon](int seconds) { daemon->idle_timeout = std::chrono::seconds(seconds); },
         "Seconds that the daemon stays without an editor")
      ->check(CLI::PositiveNumber)
      ->default_val(daemon->idle_timeout.count());
  app.add_flag("--stdio", "Talk on standard input and output (the default)")->excludes(socket);

  return [options, daemon, socket, connect] {
    const Session session(*options);
    Context context = session.context();
    context.on_progress = nullptr;
    if (*socket) return lsp::serve_socket(*daemon, context);
    return *connect ? lsp::bridge_to_socket(*daemon, context) : lsp::serve_stdio(context);
  };
}

const Command kServe("serve", "Run the language server", setup);

}  // namespace
}  // namespace cognate::cli
