// Code that the grammar misreads can cut a function short, make it swallow its neighbours, or hide
// it. The earlier version of the file still shows where each function is.
#pragma once

#include "analysis/drift/lineage.h"

namespace cognate::drift {

// The later version, in which each such function has its true extent and is marked as having an
// error, so that it is judged on its tokens.
workspace::FilePtr with_recovered_functions(const Versions& file);

}  // namespace cognate::drift
