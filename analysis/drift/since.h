// The drift in a working tree since a git revision.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "analysis/drift/drift.h"
#include "analysis/workspace/settings.h"

namespace cognate::drift {

// Looks in the whole project and its `ports`, and reports the changes under `paths`, or all.
// Throws Error outside a repository, or if the repository lacks the revision.
std::vector<Drift> drift_since(const std::string& revision,
                               const std::vector<std::filesystem::path>& paths,
                               const workspace::Settings& settings, const Context& context);

}  // namespace cognate::drift
