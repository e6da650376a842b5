// What names and comments say that a function implements. They weigh the network's verdict on the
// code, and never give a label for which the code has nothing to show.
#pragma once

#include <filesystem>
#include <vector>

#include "analysis/algorithms/program_graph.h"

namespace cognate::algorithms {

// Both are by class, or empty.
struct Clues {
  std::vector<float> log_odds;
  std::vector<bool> left_to_helper;  // a function that it calls is named so, and it is not

  std::uint64_t hash() const;
};

// `path` may be empty.
Clues clues_for(const syntax::Tree& tree, const ProgramGraph& program,
                const std::filesystem::path& path);

// The built-in classes' probabilities, given both the code's and the clues.
std::vector<float> weighed(std::vector<float> probabilities, const Clues& clues);

}  // namespace cognate::algorithms
