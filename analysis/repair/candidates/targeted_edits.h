// Candidates that evidence outside the model calls for: a twin's line, a misspelt name, or
// punctuation that a syntax error lacks.
#pragma once

#include <vector>

#include "analysis/repair/candidates/constraint.h"
#include "analysis/workspace/file.h"

namespace cognate::repair {

// The line of each twin that matches the gap's, where they differ. In another language, it is those
// of `edits` that bring the line closest to the twin's.
std::vector<Line> lines_from_twins(const Gap& gap, const std::vector<workspace::FunctionRef>& twins,
                                   const std::vector<Line>& edits, const Vocabulary& vocabulary);

std::vector<Line> mended_typos(const Gap& gap, const Vocabulary& vocabulary);

}  // namespace cognate::repair
