// Two functions held against each other, in one language or in two. Size is no bar here, and
// neither are comments that ask to be ignored.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/clones/group.h"
#include "analysis/context.h"
#include "analysis/workspace/settings.h"

namespace cognate::clones {

// The line on which statements start, with their share of the network's attention.
struct WeightedLine {
  std::uint32_t line = 0;
  double weight = 0;
};

struct LinePair {
  std::uint32_t left = 0;
  std::uint32_t right = 0;
};

struct Comparison {
  double score = 0;
  std::optional<CloneKind> kind;  // none if they are not clones
  std::vector<WeightedLine> left_lines;
  std::vector<WeightedLine> right_lines;
  std::vector<LinePair> counterparts;  // lines that correspond, ascending on both sides
};

Comparison compare(const workspace::FunctionRef& left, const workspace::FunctionRef& right,
                   const workspace::CopySettings& settings, const Context& context);

// Everything in a file as one function without a name, in a copy of that file.
workspace::FunctionRef whole_file(const workspace::File& file);

}  // namespace cognate::clones
