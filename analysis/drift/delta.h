// What a change gains and loses, in features that ports share: the words of names, literals,
// operators and kinds of statement.
#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "analysis/drift/differences/sketch.h"
#include "analysis/drift/lineage.h"

namespace cognate::drift {

// What `after` has gained, and with its bits turned over what it has lost.
Multiset delta_between(Multiset before, Multiset after);
Multiset delta_of(const Versions& file);

// The words and signs of a string, so that two edits inside strings can be compared.
Multiset pieces_of(std::string_view text);

// The features of a sketch's clauses. It finds the function's messages once, to leave them out.
class ClauseFeatures {
 public:
  explicit ClauseFeatures(const Sketch& sketch);

  // Sorted.
  Multiset of(const std::vector<ClauseId>& clauses, bool with_variables) const;
  // Without variables.
  Multiset all() const;

 private:
  const Sketch& sketch_;
  std::set<syntax::NodeId> messages_;
};

// Neighbouring clauses that changed, came or went.
struct Run {
  std::vector<ClauseId> before;
  std::vector<ClauseId> after;
  Multiset delta;
};

std::vector<Run> runs_in(const SketchPair& versions);

}  // namespace cognate::drift
