// Labels for training, from what authors called their functions, classes, files and folders.
#pragma once

#include <filesystem>
#include <map>

#include "analysis/algorithms/program_graph.h"

namespace cognate::training {

// The class that a function's own name gives away, else kOrdinary.
std::size_t technique_named(std::string_view name);

// Of a file in a collection of algorithms, by index into Tree::functions. What is in doubt is left
// out. kOrdinary goes to small helpers that print, check or copy, and to code for which nothing
// names a technique.
std::map<std::uint32_t, std::size_t> label_collected(const algorithms::GraphBuilder& builder,
                                                     const std::filesystem::path& relative);

}  // namespace cognate::training
