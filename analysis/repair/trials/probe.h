// What pytest, `go test` and Maven can be asked for through their environment, whatever command
// starts them: which lines the failing tests run, and a quick run of only those tests.
#pragma once

#include <optional>

#include "analysis/repair/locating/spectrum.h"
#include "analysis/repair/trials/sandbox.h"

namespace cognate::repair {

class Probe {
 public:
  // `failure` is the outcome of the user's own command. The plan must outlive it.
  Probe(const SandboxPlan& plan, Outcome failure);

  // Adds what it can find out in about that time. Another runner, or a run that goes wrong, adds
  // nothing.
  void measure(const Sandbox& sandbox, Seconds time, const ProjectFiles& files, Spectrum& spectrum);
  // A command that runs only some tests that fail. After `measure`, and while this lives.
  const std::optional<TestCommand>& focused() const { return focused_; }

 private:
  void measure_pytest(const Sandbox& sandbox, Seconds time, const ProjectFiles& files,
                      Spectrum& spectrum);
  void measure_go(const Sandbox& sandbox, Seconds time, const ProjectFiles& files,
                  Spectrum& spectrum);
  void focus_maven();

  const SandboxPlan& plan_;
  Outcome failure_;
  std::optional<Scratch> plug_in_;
  std::optional<TestCommand> focused_;
};

}  // namespace cognate::repair
