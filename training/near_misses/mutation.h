// Makes edited copies of functions by working on the unified tree, so that one mutator serves all
// languages. New statements and expressions are grafted from other functions of the same file.
#pragma once

#include <random>

#include "analysis/workspace/file.h"

namespace cognate::training {

struct Mutation {
  int edits = 1;
  bool rewrite = false;      // every edit replaces a whole statement
  double renamed_share = 0;  // of the names and literals
};

// The only function of a new file, which has a tree but no text.
workspace::FunctionRef mutate(const workspace::FunctionRef& function, const Mutation& mutation,
                              std::mt19937_64& random);

}  // namespace cognate::training
