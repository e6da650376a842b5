// Code that is mostly a script, a query or a page in a string literal. To the tree such a literal
// is one node, so two of them would be alike whatever they say.
#pragma once

#include "analysis/clones/copies/statement_outline.h"

namespace cognate::clones {

bool is_mostly_text(const Passage& passage);

// The share of the lines in their long literals that both have, from 0 to 1.
double text_similarity(const Passage& left, const Passage& right);

}  // namespace cognate::clones
