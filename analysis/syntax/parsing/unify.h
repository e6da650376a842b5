// Walks a tree-sitter tree and folds it into drafts of the unified tree.
#pragma once

#include "analysis/syntax/parsing/draft.h"

struct TSTree;

namespace cognate::syntax {

struct Unified {
  Draft* unit = nullptr;
  bool beyond_c = false;  // it uses something of C++ that C lacks
};

// Throws Error if the tree nests deeper than kMaxNesting.
Unified unify(const TSTree* tree, Workbench& bench);

}  // namespace cognate::syntax
