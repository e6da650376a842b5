// The three reports of `drift`.
#pragma once

#include <string>

#include "engine/drift.h"
#include "report/annotations.h"

namespace cognate::report {

std::string drift_text(const engine::DriftReport& report, bool verbose);
std::string drift_json(const engine::DriftReport& report);
Annotations drift_annotations(const engine::DriftReport& report);

}  // namespace cognate::report
