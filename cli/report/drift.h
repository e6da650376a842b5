// The three reports of `drift`.
#pragma once

#include <string>
#include <vector>

#include "analysis/drift/drift.h"

namespace cognate::cli {

std::string drift_text(const std::vector<drift::Drift>& found);
std::string drift_json(const std::vector<drift::Drift>& found);
std::string drift_sarif(const std::vector<drift::Drift>& found);

}  // namespace cognate::cli
