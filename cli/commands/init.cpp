// `cognate init`: a project's ports, and its first settings, baseline, hook and workflow.
#include <fmt/format.h>

#include "analysis/workspace/disk.h"
#include "cli/options.h"
#include "engine/setup.h"
#include "report/terminal.h"
#include "support/text.h"

namespace cognate::cli {
namespace {

using report::counted;
using report::printable;

std::string shown(const std::filesystem::path& path) {
  return printable(workspace::display_path(path));
}

std::string text_of(const engine::Setup& setup) {
  std::string text = setup.ports.empty() ? "No ports were found in this project.\n" : "Ports:\n";
  for (const auto& [language, folder, twins] : setup.ports) {
    text += fmt::format("  {:<11} {} with twins, in {}\n", language_title(language),
                        counted(twins, "function"), shown(folder));
  }
  for (const engine::Setup::NewFile& file : setup.files) {
    text += "\n" + shown(file.path) + "\n";
    for (const std::string_view line : split(file.text, "\n"))
      text += "  " + printable(line) + "\n";
  }
  if (!setup.baseline.empty()) {
    text +=
        fmt::format("\n{}\n  accepts today's {} of clones, so that a gate fails only on new ones\n",
                    shown(setup.baseline_file), counted(setup.baseline.size(), "group"));
  }
  text += "\n";
  for (const std::string& note : setup.notes) text += printable(note) + "\n";
  return text;
}

Action setup(CLI::App& app) {
  auto write = std::make_shared<bool>();
  app.add_flag("--write", *write, "Write the files that it shows");
  auto shared = add_shared_options(app);
  app.remove_option(app.get_option("--format"));
  app.remove_option(app.get_option("--config"));
  return [write, shared] {
    const Session session(*shared);
    const engine::Setup planned = engine::plan_setup(session.context());
    session.print(text_of(planned));
    const std::size_t files = planned.files.size() + (planned.baseline.empty() ? 0 : 1);
    if (*write) engine::write_setup(planned);
    session.print(files == 0 ? "There is nothing to write.\n"
                  : *write   ? fmt::format("Wrote {}.\n", counted(files, "file"))
                             : "Run `cognate init --write` to write this.\n");
    return kDone;
  };
}

const Command kInit("init", "Find this project's ports, and write its settings, baseline and hook",
                    setup);

}  // namespace
}  // namespace cognate::cli
