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
struct Port : port::Ported {
  enum class Check : std::uint8_t { Parsed, Compiled, Tested };

  syntax::Span matching;     // in the target
  bool is_optional = false;  // a reworded message, which is dropped if it cannot be made
  std::size_t sources = 1;   // how many ports have the change
  Check checked = Check::Parsed;
  std::string warning;  // why a C or C++ file is only parsed
  std::string draft;
};

using port::FileEdits;

struct PortPlan {
  std::vector<Port> ports;
  workspace::Files codebase;
  std::vector<workspace::Skipped> left_out;

  std::vector<FileEdits> files() const;  // in path order
};

// Each file's edits, in path order; none if two clash.
std::vector<FileEdits> combined(const std::vector<const port::Ported*>& ports);

// The change, if it works without any other. `files` are those of all ports. It is checked only by
// parsing, which is quick enough for an editor.
port::Ported ported_alone(const drift::Drift& drift, const drift::Stale& stale,
                          const workspace::Files& files);

std::vector<Port> ports_for(const DriftReport& report);

// Finds the edits of each that has no reason yet, compiles what Clang can, leaves those that cannot
// go without another, and drafts what is left. `files` are those of all ports.
PortPlan plan_ports(std::vector<Port> wanted, workspace::Files files, const Context& context);

// Runs the tests on a private copy with the edits made, and leaves those that make them fail.
// Throws Error if the command cannot start.
void test_ports(PortPlan& plan, const repair::TestCommand& command, repair::Seconds timeout,
                const Context& context);

// Throws Error, with nothing written, if a file has changed since it was read.
void write_ports(const PortPlan& plan);

}  // namespace cognate::engine
