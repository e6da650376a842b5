// Finds runs of statements that repeat. Short stretches with equal hashes are the seeds; all the
// places of a seed grow together, over small differences, and are then cut to whole statements.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/clones/copies/search.h"

namespace cognate::clones {

struct Seed {
  std::uint32_t hash = 0;
  std::uint32_t begin = 0;  // its first statement
  std::uint8_t size = 0;
  bool by_text = false;  // a stretch without logic has to repeat word for word
};

std::vector<Seed> seeds_of(const Outline& outline, const workspace::CopySettings& settings);

// Runs that may be copies. They overlap each other freely, and are not yet compared.
std::vector<Repeat> likely_runs(const Search& search);

// The runs of a likely repeat that are indeed copies, which may form several groups.
std::vector<Repeat> confirm_runs(const Repeat& likely, const workspace::CopySettings& settings);

}  // namespace cognate::clones
