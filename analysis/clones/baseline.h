// The clones that a team has accepted, in a file that it commits. A member is remembered by its
// place and by hashes of its statements, so it is still known after a move, a rename or an edit.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "analysis/clones/group.h"

namespace cognate::clones {

struct AcceptedMember {
  std::filesystem::path path;  // absolute
  std::string name;
  bool is_function = false;
  std::uint32_t shape = 0;                // the same for a renamed copy
  std::vector<std::uint32_t> statements;  // sorted hashes of 24 bits; none if they are out of date
};

struct AcceptedGroup {
  std::string kind;
  std::vector<AcceptedMember> members;
};

using Baseline = std::vector<AcceptedGroup>;

Baseline accept(const std::vector<CloneGroup>& groups);

// For each group, which of its members the baseline does not account for. Each accepted member
// accounts for one place: the one where it was, or else one that it may have moved to.
std::vector<std::vector<bool>> new_members(const Baseline& baseline,
                                           const std::vector<CloneGroup>& groups,
                                           const workspace::Files& files);

}  // namespace cognate::clones
