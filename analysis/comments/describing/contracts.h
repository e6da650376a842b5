// What a caller must know that a signature does not show: when a function throws, through its
// callees too, its special results, and the arguments that it changes. All of it is read from code.
#pragma once

#include "analysis/comments/describing/description.h"
#include "analysis/comments/reading/facts.h"
#include "analysis/comments/reading/symbol_index.h"

namespace cognate::comments {

// Adds details, what is thrown and yielded, errors and safety. An exception of which nothing is
// known but its type has no text.
void add_contracts(const Function& function, const SymbolIndex& project, Description& description);

}  // namespace cognate::comments
