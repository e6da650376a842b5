// What a team has said about drift, in its settings and its baseline file.
#pragma once

#include <vector>

#include "analysis/drift/debts.h"
#include "analysis/workspace/settings.h"

namespace cognate::engine {

// Takes out of `found` what fails no gate, and returns it as notes: changes outside the reference
// port, and debts.
std::vector<drift::Note> set_aside(std::vector<drift::Drift>& found,
                                   const workspace::Reference& reference,
                                   const drift::Debts& debts);

void accept(const std::vector<drift::Drift>& found, const std::filesystem::path& baseline,
            const std::string& reason = {});

}  // namespace cognate::engine
