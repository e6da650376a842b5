// Drift that is already there: the differences of meaning within groups of twins, likeliest
// mistakes first. A port that disagrees with all the others at one place comes before a quarrel
// between camps, and one that is repeated all over, as a convention would be, or that is
// likely benign, comes last.
#pragma once

#include <algorithm>
#include <vector>

#include "analysis/clones/group.h"
#include "analysis/context.h"
#include "analysis/drift/differences/differences.h"
#include "analysis/drift/intended.h"
#include "analysis/twins/pairings.h"
#include "analysis/workspace/git/git.h"

namespace cognate::drift {

struct Disagreement {
  workspace::FunctionRef twin;
  Difference difference;  // the suspect is on the left
};

struct Finding {
  workspace::FunctionRef suspect;
  std::vector<Disagreement> against;  // all of one kind, at one line of the suspect
  std::size_t ports = 0;              // in its group, itself included
  std::size_t allies = 0;             // other ports that disagree in the same way
  bool is_convention = false;         // the same disagreement runs through other functions
  double score = 0;
  std::optional<workspace::Commit> began;  // which changed only one side

  bool is_benign() const {
    return is_convention || 2 * std::ranges::count(against, true, [](const Disagreement& one) {
                              return one.difference.benign;
                            }) > std::ssize(against);
  }
  double rank() const { return score * (is_odd_one_out() ? 2 : 1) * (began ? 2 : 1); }
  const Difference& first() const { return against.front().difference; }
  bool is_odd_one_out() const {
    // A check that only one port has is more likely its own need than a fault of all the others.
    const bool has_extra_guard =
        first().kind == DifferenceKind::Guard && !first().left_code.empty();
    return !has_extra_guard && allies == 0 && against.size() > 1 && 2 * against.size() >= ports;
  }
};

// Looks at the cross-language groups, and at the constants of the files that they show to be ports.
std::vector<Finding> audit(const std::vector<clones::CloneGroup>& groups, const Intended& intended,
                           const clones::Pairings& pairings, const Context& context);

}  // namespace cognate::drift
