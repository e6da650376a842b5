// The reports of `twins`, `similar` and `compare`.
#pragma once

#include <string>
#include "engine/twins.h"

namespace cognate::report {

std::string ports_json(const engine::PairedPorts& ports);
std::string ports_text(const engine::PairedPorts& ports, bool verbose);

std::string similar_json(const engine::SimilarFunctions& similar);
std::string similar_text(const engine::SimilarFunctions& similar);

std::string comparison_json(const engine::ComparedFunctions& comparison);
std::string comparison_text(const engine::ComparedFunctions& comparison);

}  // namespace cognate::report
