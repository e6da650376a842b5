// Finds whole functions that repeat each other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "analysis/clones/copies/feature_index.h"
#include "analysis/clones/copies/search.h"
#include "analysis/clones/copies/verdict.h"

namespace cognate::clones {

// Each function is in one repeat at most.
std::vector<Repeat> repeated_functions(const Search& search);

// The functions that are large enough to be a copy, or a shortened one.
std::vector<Passage> searchable_functions(const Outline& outline,
                                          const workspace::CopySettings& settings);

// What a near miss of the function would share with it.
std::vector<Feature> features_of(const Passage& function);

// Two of the specimens, with `left` the earlier.
struct Proposal {
  std::uint32_t left = 0;
  std::uint32_t right = 0;

  auto operator<=>(const Proposal&) const = default;
};

// The pairs worth comparing: each of the first `queries` specimens with its few nearest. Sorted.
std::vector<Proposal> propose_pairs(const std::vector<const Specimen*>& specimens,
                                    std::size_t queries, const Context& context);

}  // namespace cognate::clones
