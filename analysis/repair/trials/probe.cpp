#include "analysis/repair/trials/probe.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "analysis/syntax/characters.h"
#include "analysis/workspace/disk.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPlugIn =
#include "cognate_probe.inc"
    ;
constexpr std::size_t kMostFocused = 8;
constexpr std::size_t kMaxOutputBytes = 30'000;

void prepend(Environment& environment, const std::string& name, const std::string& value,
             char joint) {
  std::string& known = environment[name];
  known = known.empty() ? value : value + joint + known;
}

std::string text_of(const fs::path& report) {
  return fs::is_regular_file(fs::symlink_status(report)) ? workspace::read_bytes(report) : "";
}

}  // namespace

Probe::Probe(const SandboxPlan& plan, Outcome failure)
    : plan_(plan), failure_(std::move(failure)) {}

void Probe::measure(const Sandbox& sandbox, Seconds time, const ProjectFiles& files,
                    Spectrum& spectrum) {
  const std::string& output = failure_.output;
  if (contains(plan_.command.text, "pytest") || contains(output, "short test summary info")) {
    measure_pytest(sandbox, time, files, spectrum);
  } else if (contains(output, "--- FAIL: ")) {
    measure_go(sandbox, time, files, spectrum);
  } else {
    focus_maven();
  }
}

void Probe::measure_pytest(const Sandbox& sandbox, Seconds time, const ProjectFiles& files,
                           Spectrum& spectrum) {
  const fs::path folder = plug_in_.emplace(plan_.temporary).path();
  workspace::write_atomically(folder / "cognate_probe.py", kPlugIn);
  TestCommand command = plan_.command;
  prepend(command.environment, "PYTEST_PLUGINS", "cognate_probe", ',');
  prepend(command.environment, "PYTHONPATH", folder, ':');
  // The command's own setting would replace that of the environment.
  constexpr std::string_view kSetting = "PYTHONPATH=";
  command.environment["COGNATE_PLUG_IN"] = folder;
  if (const std::size_t at = command.text.find(kSetting); at != std::string::npos)
    command.text.insert(at + kSetting.size(), "\"$COGNATE_PLUG_IN\":");

  TestCommand traced = command;
  const fs::path report = sandbox.scratch() / "tmp" / "cognate.lcov";
  std::string output =
      failure_.status
          ? valid_utf8(failure_.output.substr(failure_.output.size() -
                                              std::min(failure_.output.size(), kMaxOutputBytes)))
          : "";
  std::erase(output, '\0');
  traced.environment.insert({{"COGNATE_REPORT", report},
                             {"COGNATE_ROOT", sandbox.as_seen(plan_.root)},
                             {"COGNATE_OUTPUT", output},
                             {"COGNATE_SECONDS", fmt::to_string(time.count() / 3)}});
  sandbox.run(traced, time);
  const std::string text = text_of(report);
  spectrum.add(text, files);
  std::vector<std::string_view> tests;
  for (const std::string_view line : split(text, "\n")) {
    if (line.starts_with("FAILED:") && tests.size() < kMostFocused)
      tests.push_back(line.substr(line.find(':') + 1));
  }
  if (tests.empty()) return;
  command.environment["COGNATE_TESTS"] = fmt::to_string(fmt::join(tests, "\n"));
  focused_ = std::move(command);
}

void Probe::measure_go(const Sandbox& sandbox, Seconds time, const ProjectFiles& files,
                       Spectrum& spectrum) {
  std::set<std::string_view> tests;
  for (const std::string_view line : split(failure_.output, "\r\n")) {
    const std::vector<std::string_view> words = split(line, " /");
    if (line.starts_with("--- FAIL: ") && words.size() > 2 && tests.size() < kMostFocused)
      tests.insert(words[2]);
  }
  if (tests.empty()) return;
  const auto with = [&](std::string_view flags) {
    TestCommand command = plan_.command;
    prepend(command.environment, "GOFLAGS",
            fmt::format("-vet=off {}=^({})$", flags, fmt::join(tests, "|")), ' ');
    return command;
  };
  focused_ = with("-failfast -run");
  const fs::path report = sandbox.scratch() / "tmp" / "cognate.profile";
  for (const bool passed : {false, true}) {
    sandbox.run(with(fmt::format("-coverpkg=./... -coverprofile={} {}", report.string(),
                                 passed ? "-skip" : "-run")),
                time / 2);
    if (!spectrum.add(text_of(report), files, passed)) return;
    fs::remove(report);
  }
}

// Surefire names a failing method in another way in each release, but its class in the same way.
void Probe::focus_maven() {
  constexpr std::string_view kBeforeClass = "- in ";
  std::set<std::string_view> classes;
  for (const std::string_view line : split(failure_.output, "\r\n")) {
    const std::size_t at = line.rfind(kBeforeClass);
    if (!contains(line, "<<< FAILURE!") || at == std::string_view::npos) continue;
    const std::string_view rest = line.substr(at + kBeforeClass.size());
    const auto end = std::ranges::find_if(
        rest, [](char letter) { return letter != '.' && !syntax::is_word_character(letter); });
    if (classes.size() < kMostFocused) classes.emplace(rest.begin(), end);
  }
  if (classes.empty()) return;
  focused_ = plan_.command;
  prepend(focused_->environment, "MAVEN_OPTS",
          fmt::format("-Dtest={} -Dsurefire.failIfNoSpecifiedTests=false -DfailIfNoTests=false",
                      fmt::join(classes, ",")),
          ' ');
}

}  // namespace cognate::repair
