// Findings as a SARIF 2.1.0 log, for code scanning in CI.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/workspace/walk.h"
#include "report/json.h"

namespace cognate::report {

struct SarifRule {
  std::string_view id;
  std::string_view description;
  std::string_view level;  // "note", "warning" or "error"
};

struct SarifResult {
  std::string_view rule;  // the id of one of the log's rules
  // Plain text, such as "Repeats". Links to the related places follow it.
  std::string message;
  workspace::Place place;
  std::vector<workspace::Place> related;
  std::uint64_t fingerprint = 0;  // identifies the finding from run to run
  Json properties;
  Json fixes;
};

// What was left out unasked becomes notifications of the run.
std::string sarif_text(const std::vector<SarifRule>& rules, const std::vector<SarifResult>& results,
                       const std::vector<workspace::Skipped>& left_out);

}  // namespace cognate::report
