// Public functions that a change adds to, or deletes from, a class or a file that has ports.
#pragma once

#include <span>
#include <vector>

#include "analysis/drift/drift.h"

namespace cognate::drift {

// One note for each that some port has not followed, with a function beside its place in each such
// port or, if it was deleted, its namesake there.
std::vector<Note> api_changes(std::span<const Versions> changed, const Relatives& relatives);

// Whether the change adds or deletes any public function. This needs no index.
bool changes_api(std::span<const Versions> changed);

}  // namespace cognate::drift
