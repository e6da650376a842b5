// What the walk and the loader left out, for people.
#pragma once

#include <string>
#include <vector>

#include "analysis/workspace/walk.h"

namespace cognate::report {

// A line for each reason, naming the first few paths or, if `verbose`, all of them.
std::string skipped_text(const std::vector<workspace::Skipped>& skipped, bool verbose);

// Without what the user chose to leave out.
std::vector<workspace::Skipped> unchecked_among(std::vector<workspace::Skipped> left_out);

}  // namespace cognate::report
