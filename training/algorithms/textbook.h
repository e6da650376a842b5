// Sorts and shortest paths written out in full, which solutions to puzzles seldom do. A model wrote
// them for this project. They are only trained on, and each function's name gives its class.
#pragma once

#include <vector>

#include "analysis/syntax/tree.h"

namespace cognate::training {

std::vector<syntax::Tree> textbook_files();

}  // namespace cognate::training
