// What a change did to a list of statements, arguments, items or branches.
#pragma once

#include <vector>

#include "analysis/port/reading/definition.h"

namespace cognate::port {

// Neighbours that went, those that came in their place, and the earlier version's items on either
// side.
struct Run {
  Nodes gone;
  Nodes come;
  NodeId previous = kNone;
  NodeId next = kNone;
};

struct ListDiff {
  std::vector<std::pair<NodeId, NodeId>> kept;  // as they were, or edited
  std::vector<Run> runs;
};

// With `as_branches`, an `if` is its test and its body, without what follows its `else`.
ListDiff diff_lists(const Definition& before, const Nodes& olds, const Definition& after,
                    const Nodes& news, bool as_branches = false);

}  // namespace cognate::port
