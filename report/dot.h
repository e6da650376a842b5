// A program graph in Graphviz's DOT language.
#pragma once

#include <string>
#include <string_view>

#include "analysis/algorithms/program_graph.h"

namespace cognate::report {

std::string dot_graph(std::string_view title, const syntax::Tree& tree,
                      const algorithms::ProgramGraph& program);

}  // namespace cognate::report
