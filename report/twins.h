// The reports of `twins`, `similar` and `compare`.
#pragma once

#include <string>
#include "engine/coverage.h"

namespace cognate::report {

// `coverage` may be null.
std::string ports_json(const engine::PairedPorts& ports, const engine::PortCoverage* coverage);
std::string ports_text(const engine::PairedPorts& ports, bool verbose);

std::string similar_json(const engine::SimilarFunctions& similar);
std::string similar_text(const engine::SimilarFunctions& similar);

std::string comparison_json(const engine::ComparedFunctions& comparison);
std::string comparison_text(const engine::ComparedFunctions& comparison);

}  // namespace cognate::report
