// The options that say which change a gate judges.
#pragma once

#include <optional>
#include <string>

#include "analysis/workspace/git/revisions.h"
#include "cli/command.h"

namespace cognate::cli {

struct RangeOptions {
  std::optional<std::string> since;
  bool staged = false;

  bool given() const { return since || staged; }
  // Without `--since`, the range that pre-commit names for a push comes before `--staged`.
  workspace::Range range() const;
};

// Declares `--since` and `--staged`.
void add_range_options(CLI::App& app, RangeOptions& options, const std::string& since_help);

// An unset variable in a CI script must not switch an option off.
std::string refuse_empty(const std::string& text);

}  // namespace cognate::cli
