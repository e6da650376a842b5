// The drift of a change in git.
#pragma once

#include <filesystem>
#include <vector>

#include "analysis/drift/drift.h"
#include "analysis/workspace/changes.h"

namespace cognate::drift {

struct DriftReport {
  std::vector<Drift> found;
  std::vector<workspace::Skipped> left_out;
  // The changed files among those that could not be read at all, so nothing is known of them.
  std::vector<workspace::Skipped> unread_changes;
};

// Looks in the whole project and its `ports`, and reports the changes under `paths`, or all. Throws
// Error outside a repository, if it lacks a revision, or if there is nothing to read.
DriftReport drift_since(const workspace::Range& range,
                        const std::vector<std::filesystem::path>& paths,
                        const workspace::Settings& settings, const Context& context);

}  // namespace cognate::drift
