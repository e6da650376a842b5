// The three reports of `drift`.
#pragma once

#include <string>

#include "engine/drift.h"

namespace cognate::report {

std::string drift_text(const engine::DriftReport& report, bool verbose);
std::string drift_json(const engine::DriftReport& report);
std::string drift_sarif(const engine::DriftReport& report);

}  // namespace cognate::report
