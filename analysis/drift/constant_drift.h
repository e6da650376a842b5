// Drift in constants, patterns, tables, enums and field initialisers, which is judged on values.
#pragma once

#include <span>
#include <vector>

#include "analysis/drift/drift.h"

namespace cognate::drift {

// The constants whose value changed. A constant is followed by its name, also to another file.
std::vector<Lineage::Step> edited_constants(std::span<const Versions> changed);

// `versions_of` gives both versions of any indexed file.
std::vector<Drift> find_constant_drift(
    std::span<const Versions> changed, const Relatives& relatives,
    const std::function<Versions(const workspace::FilePtr&)>& versions_of, const Context& context);

}  // namespace cognate::drift
