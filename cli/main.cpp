#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <string>

#include "cli/command.h"
#include "report/terminal.h"
#include "support/error.h"

namespace cognate::cli {
namespace {

int run(int argc, char** argv) {
  CLI::App app("Finds duplicated code within and across languages.", "cognate");
  app.set_version_flag("--version", "cognate " COGNATE_VERSION);
  app.require_subcommand(1);

  Action chosen;
  for (const Command* command : Command::all()) {
    const std::size_t space = command->name.find(' ');
    CLI::App* parent = space == std::string_view::npos
                           ? &app
                           : app.get_subcommand(std::string(command->name.substr(0, space)));
    CLI::App* child = parent->add_subcommand(std::string(command->name.substr(space + 1)),
                                             std::string(command->summary));
    if (command->setup == nullptr) {
      child->require_subcommand(1);
    } else {
      child->callback([&chosen, action = command->setup(*child)] { chosen = action; });
    }
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::RequiredError&) {
    const std::vector<std::string> unknown = app.remaining(/*recurse=*/true);
    if (unknown.empty()) throw;
    throw Error("unknown command or option '" + unknown.front() + "'; see --help");
  }
  return chosen();
}

}  // namespace
}  // namespace cognate::cli

int main(int argc, char** argv) {
  int status = cognate::cli::kBadInput;
  try {
    status = cognate::cli::run(argc, argv);
  } catch (const std::filesystem::filesystem_error& error) {
    const std::string message = error.path1().string() + ": " + error.code().message();
    std::fprintf(stderr, "cognate: %s\n", cognate::report::printable(message).c_str());
  } catch (const std::exception& error) {
    // libtorch follows its message, such as that a GPU is full, with a stack trace.
    std::string_view message = error.what();
    message = message.substr(0, message.find("\nException raised from "));
    std::fprintf(stderr, "cognate: %s\n", cognate::report::printable(message).c_str());
  }
  // libtorch would spend a twentieth of a second on taking down its operators.
  std::fflush(nullptr);
  std::quick_exit(status);
}
