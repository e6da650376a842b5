// What the names of a C or C++ file refer to, where Clang can be sure.
#pragma once

#include <vector>

#include "analysis/clang/compiler.h"
#include "analysis/context.h"
#include "analysis/workspace/file.h"

namespace cognate::algorithms {

// Empty for other languages. Throws Error if Clang fails.
std::vector<compiler::Reference> resolved_names(const workspace::File& file,
                                                const Context& context);

}  // namespace cognate::algorithms
