// Findings as a SARIF 2.1.0 log that keeps to the rules and limits of GitHub's code scanning.
#pragma once

#include <string>

#include "report/annotations.h"

namespace cognate::report {

// What was left out unasked becomes notifications of the run.
std::string sarif_text(const Annotations& annotations);

}  // namespace cognate::report
