// Copies that a change passed over in another port too. If that port's twin of the copy is not
// stale, the copy is a sibling that only looks alike, and no reason to fail a gate.
#pragma once

#include "analysis/drift/drift.h"

namespace cognate::drift {

// Takes them out of `found`, and adds a note for each change that had any, if `notes` is given.
void set_aside_siblings(std::vector<Drift>& found, std::span<const Versions> changed,
                        std::vector<Note>* notes);

// For each of `found`, in how many families of languages a definition of its name has changed.
std::vector<std::size_t> count_changed_ports(const std::vector<Drift>& found,
                                             std::span<const Versions> changed);

}  // namespace cognate::drift
