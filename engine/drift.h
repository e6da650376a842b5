// The drift of a change in git.
#pragma once

#include <filesystem>
#include <vector>

#include "analysis/drift/drift.h"
#include "engine/target.h"

namespace cognate::engine {

struct DriftReport {
  std::vector<drift::Drift> found;
  std::vector<drift::Note> notes;
  workspace::Files files;  // as they are now; all of them, if anything was found
  std::vector<workspace::Skipped> left_out;
  // The changed files among those that could not be read at all, so nothing is known of them.
  std::vector<workspace::Skipped> unread_changes;
  std::vector<drift::Versions> changed;  // none if targets picked some of the changes
};

// Looks in the whole project and its `ports`, and reports the changes under `targets`, or all. A
// target with a line picks the changed or the stale definition there. Throws Error outside a
// repository, if it lacks a revision, or if there is nothing to read.
DriftReport drift_since(const workspace::Range& range, const std::vector<Target>& targets,
                        const Project& project, const Context& context);

}  // namespace cognate::engine
