// The edits that carry changes into the twins and copies that they left behind, and what is left.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/port/porting.h"
#include "analysis/repair/trials/sandbox.h"
#include "engine/drift.h"

namespace cognate::engine {

// One change, for one place.
struct Port {
  enum class Check : std::uint8_t { Parsed, Compiled, Tested };

  port::Change change;
  workspace::FunctionRef target;
  syntax::Span matching;  // in the target
  workspace::Edits edits;
  Check checked = Check::Parsed;
  std::string reason;  // why it is left; then there are no edits
  std::string draft;

  void leave(std::string why);
};

struct FileEdits {
  workspace::FilePtr file;
  workspace::Edits edits;
};

// Adds one definition's edits to those of its file, unless they overlap. An import or a constant
// that two need is added once.
bool combine(workspace::Edits& all, const workspace::Edits& more);

struct PortPlan {
  std::vector<Port> ports;
  std::vector<workspace::Skipped> left_out;

  std::vector<FileEdits> files() const;  // in path order
};

// Checked only by parsing, which is quick enough for an editor. None if the change is left.
workspace::Edits edits_for(const drift::Drift& drift, const drift::Stale& stale);

std::vector<Port> ports_for(const DriftReport& report);

// Finds the edits of each that has no reason yet, and compiles what Clang can.
PortPlan plan_ports(std::vector<Port> wanted, const Context& context);

// Runs the tests on a private copy with the edits made, and leaves those that make them fail.
// Throws Error if the command cannot start.
void test_ports(PortPlan& plan, const repair::TestCommand& command, repair::Seconds timeout,
                const Context& context);

// Throws Error, with nothing written, if a file has changed since it was read.
void write_ports(const PortPlan& plan);

}  // namespace cognate::engine
