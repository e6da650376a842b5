// Lays drafts out as the unified tree's arrays, and on the way binds local names to their
// declarations and lists the functions.
#pragma once

#include "analysis/syntax/parsing/draft.h"

namespace cognate::syntax {

void flatten(const Draft& unit, const Synonyms& synonyms, Tree& tree);

}  // namespace cognate::syntax
