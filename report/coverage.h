// The reports of `twins --summary`.
#pragma once

#include <string>

#include "engine/coverage.h"
#include "report/json.h"

namespace cognate::report {

Json coverage_json(const engine::PortCoverage& coverage);
// Unless `verbose`, only the files that lack the most, and a few names for each class.
std::string coverage_text(const engine::PortCoverage& coverage, const engine::PairedPorts& ports,
                          bool verbose);

}  // namespace cognate::report
