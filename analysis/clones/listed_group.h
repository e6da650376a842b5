// A group as a report lists it. It needs no tree, so it can outlive its files and be stored.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/clones/group.h"

namespace cognate::clones {

struct ListedMember {
  workspace::Place place;
  std::uint32_t code_lines = 0;
  bool is_function = false;
};

struct ListedGroup {
  CloneKind kind = CloneKind::Exact;
  double score = 0;
  bool among_tests = false;
  std::vector<ListedMember> members;

  static ListedGroup of(const CloneGroup& group, bool among_tests);
  std::uint32_t wasted_lines() const;
};

// For the same version of the program to read.
std::string packed(std::vector<ListedGroup> groups);
std::vector<ListedGroup> unpacked_groups(std::string_view bytes);

// Joins the copies that share a member, and the twins that do. The most wasteful come first, but
// those of tests last.
std::vector<ListedGroup> merged(std::vector<ListedGroup> groups);

}  // namespace cognate::clones
