#include "engine/setup.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <span>

#include "analysis/clones/baseline_file.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/git/git_command.h"
#include "engine/jscpd.h"
#include "support/text.h"

namespace cognate::engine {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSettingsStart =
    "# Ports in other repositories, as in [\"../port-go\"]. Those in this one need no entry.\n"
    "ports = []\n";
constexpr std::string_view kHook = "#!/bin/sh\nexec cognate drift --staged\n";
// The archive's script does what the action does, and a fork cannot change it.
constexpr std::string_view kWorkflow = R"(name: Cognate
on: pull_request
permissions:
  contents: read
  pull-requests: write # only for the comment
jobs:
  drift:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install Cognate
        env:
          ARCHIVE: ${{ vars.COGNATE_ARCHIVE }}
        run: |
          mkdir "$RUNNER_TEMP/cognate"
          curl -fsSL "${ARCHIVE:?Set the variable COGNATE_ARCHIVE to the URL of the archive}" |
            tar -xJ --strip-components=1 -C "$RUNNER_TEMP/cognate"
      - name: Check that every port has the change
        env:
          COGNATE: ${{ runner.temp }}/cognate/bin/cognate
          COGNATE_BASE: origin/${{ github.base_ref }}
          COGNATE_SIBLINGS: "" # for the setting `ports`, one URL FOLDER [BRANCH] to a line
          COGNATE_TOKEN: ${{ github.token }}
        run: python3 "$RUNNER_TEMP/cognate/share/cognate/integrations/pull_request.py"
)";

// A broken link counts, as writing would follow it.
bool is_taken(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

// Returns the settings that will then hold.
workspace::Settings add_settings(const workspace::Settings& present, Setup& setup) {
  const fs::path file = present.root / workspace::kSettingsFile;
  if (is_taken(file)) return present;
  std::string text(kSettingsStart);
  if (const fs::path theirs = present.root / ".jscpd.json"; fs::exists(theirs)) {
    const ConvertedSettings converted = settings_from_jscpd(theirs);
    text += converted.toml;
    if (!converted.dropped.empty())
      setup.notes.push_back(
          fmt::format("Not taken from .jscpd.json: {}.", fmt::join(converted.dropped, ", ")));
  }
  setup.files.push_back({file, text});
  return workspace::parse_settings(text, file);
}

// Cognate's own calls of git set one on the command line.
bool has_hooks_elsewhere(const fs::path& root) {
  const platform::Output found = workspace::GitCommand(root).attempt(
      {"config", "--show-scope", "--get-all", "core.hooksPath"});
  return std::ranges::any_of(split(found.out, "\n"),
                             [](std::string_view line) { return !line.starts_with("command"); });
}

void add_hook(const fs::path& root, Setup& setup) {
  const fs::path hook = root / ".git/hooks/pre-commit";
  if (fs::is_regular_file(hook) && contains(workspace::read_bytes(hook), "cognate drift")) return;
  if (fs::is_directory(root / ".git") && !is_taken(hook) &&
      !fs::exists(root / ".pre-commit-config.yaml") && !has_hooks_elsewhere(root)) {
    setup.files.push_back({hook, std::string(kHook), true});
  } else {
    setup.notes.emplace_back(
        "To check each commit, run `cognate drift --staged` in your pre-commit hook.");
  }
}

void add_workflow(const fs::path& root, Setup& setup) {
  const fs::path workflow = root / ".github/workflows/cognate.yml";
  if (!fs::is_directory(fs::symlink_status(root / ".github")) ||
      fs::is_symlink(workflow.parent_path()) || is_taken(workflow))
    return;
  setup.files.push_back({workflow, std::string(kWorkflow)});
  setup.notes.emplace_back(
      "For the workflow, set the repository's variable COGNATE_ARCHIVE to the URL of Cognate's "
      "archive.");
}

// A port's examples and tools often lie far from it, so a quarter may be elsewhere.
Setup::Port port_of(syntax::Language language, const Paths& twins) {
  std::map<fs::path, std::size_t> counts;
  for (fs::path folder : twins) {
    while (folder.has_relative_path()) ++counts[folder = folder.parent_path()];
  }
  Setup::Port port{language};
  // A folder comes before those within it.
  for (const auto& [folder, count] : counts) {
    if (4 * count >= 3 * twins.size()) port = {language, folder, count};
  }
  return port;
}

std::vector<Setup::Port> ports_in(const Scan& found) {
  std::map<syntax::Language, Paths> twins;
  for (const clones::CloneGroup& group :
       std::span(found.groups).first(found.groups.size() - found.test_groups)) {
    if (group.kind != clones::CloneKind::CrossLanguage) continue;
    for (const clones::Fragment& member : group.members)
      twins[member.tree().language].push_back(member.file->path);
  }
  std::vector<Setup::Port> ports;
  ports.reserve(twins.size());
  for (const auto& [language, paths] : twins) ports.push_back(port_of(language, paths));
  std::ranges::stable_sort(ports, std::greater(), &Setup::Port::twins);
  return ports;
}

}  // namespace

Setup plan_setup(const Context& context) {
  Setup setup;
  ScanRequest request{.project = ProjectFinder().around("."), .is_gate = true};
  workspace::Settings& settings = request.project.settings;
  settings = add_settings(settings, setup);
  add_hook(settings.root, setup);
  add_workflow(settings.root, setup);
  const Scan found = scan(request, context);
  setup.ports = ports_in(found);
  setup.baseline_file = settings.baseline;
  if (!is_taken(settings.baseline)) setup.baseline = updated_baseline({}, request, found);
  return setup;
}

void write_setup(const Setup& setup) {
  for (const auto& [path, text, is_program] : setup.files) {
    fs::create_directories(path.parent_path());
    workspace::write_atomically(path, text);
    if (is_program) fs::permissions(path, fs::perms::owner_exec, fs::perm_options::add);
  }
  if (!setup.baseline.empty()) clones::write_baseline(setup.baseline_file, setup.baseline);
}

}  // namespace cognate::engine
