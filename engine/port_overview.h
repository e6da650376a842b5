// The ports of a project and how complete each is, found from its twins, with no folder named.
#pragma once

#include <vector>

#include "analysis/drift/drift.h"
#include "analysis/port/porting.h"
#include "engine/coverage.h"
#include "engine/review.h"
#include "engine/scan.h"

namespace cognate::engine {

// Two languages, each within the folder that holds nearly all their twins.
struct LanguagePorts {
  syntax::Language left_language{};
  syntax::Language right_language{};
  PairedPorts paired;
  PortCoverage left_in_right;
  PortCoverage right_in_left;
};

// A change that has not reached one of its twins.
struct Unported {
  workspace::FunctionRef changed;
  workspace::FunctionRef stale;
  bool is_debt = false;
  std::string reason;  // given for the debt, or why there is no edit
  std::vector<port::FileEdits> edits;
  std::vector<std::uint32_t> lines;  // of the change and of its match; none for a debt
};

struct PortOverview {
  std::vector<LanguagePorts> ports;  // without languages that share only a few functions
  std::vector<Unported> unported;    // debts, and the drift of the scan's change if it has one
  drift::Intended intended;
};

PortOverview port_overview(const ScanRequest& request, const Scan& found, const Context& context);

struct CoverageInLanguage {
  syntax::Language language{};
  Tally tally;
  std::vector<workspace::FunctionRef> missing;  // in file order
};

// How much of an open file its ports have, for each language that has one.
std::vector<CoverageInLanguage> coverage_of(const Buffer& buffer, const Snapshot& snapshot,
                                            const Context& context);

}  // namespace cognate::engine
