// The code that comments ask Cognate to pass over:
//
//   cognate: ignore          the function or statement that it stands before, or on the line of
//   cognate: ignore-start    up to `cognate: ignore-end`, or the end of the file
//   cognate: ignore-file
//
// The ranges that jscpd and PMD's CPD ignore count too.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/syntax/tree.h"

namespace cognate::clones {

class Ignores {
 public:
  explicit Ignores(const syntax::Tree& tree);

  // Whether the node starts in ignored text.
  bool covers(const syntax::Node& node) const;

 private:
  std::vector<syntax::Span> spans_;  // sorted and apart
};

}  // namespace cognate::clones
