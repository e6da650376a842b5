// What names and comments say that a function implements. They weigh the network's verdict on the
// code, and never give a label for which the code has nothing to show.
#pragma once

#include <filesystem>
#include <vector>

#include "analysis/algorithms/program_graph.h"

namespace cognate::algorithms {

// Both lists are by class, or empty.
struct Clues {
  std::vector<float> log_odds;
  std::vector<bool> left_to_helper;  // a function that it calls is named so, and it is not

  bool only_calls = false;    // it has no loop or recursion but its helpers'
  std::size_t own_nodes = 0;  // of the graph; the rest are its helpers'

  bool tell_of_any() const;
  std::uint64_t hash() const;
};

// `path` may be empty.
Clues clues_for(const syntax::Tree& tree, const ProgramGraph& program,
                const std::filesystem::path& path);

// The built-in classes' probabilities, given both the code and the clues. A function that only
// calls an algorithm is ordinary.
std::vector<float> weighed(const models::GraphVerdict& verdict, const Clues& clues);

}  // namespace cognate::algorithms
