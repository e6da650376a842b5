// Candidates that change two lines: the same edit in two places, or two statements in the other
// order.
#pragma once

#include "analysis/repair/candidates/candidates.h"
#include "analysis/repair/patch.h"

namespace cognate::repair {

// `candidates` are those for the gap.
void add_two_line_candidates(const Gap& gap, std::vector<Candidate>& candidates);

Patch patch_for(const Candidate& candidate);

}  // namespace cognate::repair
