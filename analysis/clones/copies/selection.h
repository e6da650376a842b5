// Chooses the groups to report, the longest first, so that none only repeats part of another.
#pragma once

#include <vector>

#include "analysis/clones/copies/search.h"

namespace cognate::clones {

// The most wasteful first.
std::vector<CloneGroup> select_groups(const Search& search);

// The closest relation that holds among passages which are copies.
CloneKind kind_of(const std::vector<Passage>& members);

// 1 unless they are near misses.
double score_of(CloneKind kind, double similarity);

}  // namespace cognate::clones
