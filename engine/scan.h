// A scan of a workspace: its copies and its twins, less those that a baseline accepts or that were
// already there at some revision.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "analysis/clones/baseline.h"
#include "analysis/clones/group.h"
#include "analysis/context.h"
#include "analysis/drift/differences/audit.h"
#include "engine/project.h"
#include "engine/target.h"

namespace cognate::engine {

struct ScanRequest {
  Project project;
  std::vector<clones::CloneKind> kinds;  // empty for all
  std::optional<clones::Baseline> baseline;
  std::optional<workspace::Range> change;
  bool without_tests = false;
  // Only groups that span two of the project's folders, or two folders within its only one.
  bool across_folders = false;
  bool is_gate = false;  // then reading nothing is an Error
};

struct Scan {
  workspace::Workspace workspace;
  std::vector<clones::CloneGroup> groups;  // the most wasteful first, but those of tests last
  std::size_t test_groups = 0;
  // For each group, the members that are new. Empty without a baseline or a revision.
  std::vector<std::vector<bool>> is_new;
  std::vector<clones::CloneGroup> known;  // left out for having no new member
  // For a change: the groups of twins that have a changed file, known or not, before and after it.
  std::vector<clones::CloneGroup> twins_before;
  std::vector<clones::CloneGroup> twins_after;

  bool is_among_tests(std::size_t group) const { return group + test_groups >= groups.size(); }
  // The groups of twins, known or not.
  std::vector<clones::CloneGroup> all_twins() const;
  // Here and below, lines of comments alone do not count.
  std::size_t lines() const;
  std::size_t functions() const;
  // For each file, the lines of the copies in `groups`, without one original for each. Ports are
  // not duplication.
  std::vector<std::size_t> duplicated_lines_by_file() const;
  std::size_t duplicated_lines() const;
  double duplicated_percent() const;
};

Scan scan(const ScanRequest& request, const Context& context);

// The differences between its twins or, for a change, those that it brought in.
std::vector<drift::Finding> audit(const ScanRequest& request, const Scan& found, bool with_history,
                                  const Context& context);

// Accepts everything that the scan found. What `earlier` holds of other paths and kinds stays.
clones::Baseline updated_baseline(clones::Baseline earlier, const ScanRequest& request,
                                  const Scan& found);

// Accepts the one group that has a member at the line. Throws Error if there is none.
clones::Baseline with_group_at(clones::Baseline earlier, const Scan& found, const Target& target);

// Stays the same when the group's code is moved or reformatted, or its variables are renamed.
std::vector<std::uint64_t> fingerprints(const std::vector<clones::CloneGroup>& groups);

}  // namespace cognate::engine
