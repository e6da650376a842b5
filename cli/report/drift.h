// The three reports of `drift`.
#pragma once

#include <string>

#include "analysis/drift/since.h"

namespace cognate::cli {

std::string drift_text(const drift::DriftReport& report, bool verbose);
std::string drift_json(const drift::DriftReport& report);
std::string drift_sarif(const drift::DriftReport& report);

}  // namespace cognate::cli
