// What an edit did to one function, clause by clause, and where that lands in a relative.
#pragma once

#include <vector>

#include "analysis/drift/sketch.h"

namespace cognate::drift {

class EditSummary {
 public:
  EditSummary(const workspace::FunctionRef& before, const workspace::FunctionRef& after);

  // The left sketch is the function before, and the right one after.
  const SketchPair& versions() const { return versions_; }
  std::vector<syntax::Span> removed() const;
  std::vector<syntax::Span> added() const;
  // In the later version.
  syntax::Span place() const;

  // The clauses of the earlier version that changed, went, or follow new code.
  const std::vector<ClauseId>& touched() const { return touched_; }
  // Whether the counterpart of a touched clause has all that the edit took out of it. `relative`
  // has the earlier version on its left.
  bool applies_to(ClauseId clause, const SketchPair& relative) const;

  // Whether the edit only brings the function closer to a relative, which then needs no change.
  // The two pairs have the earlier and the later version on their left.
  bool catches_up(const SketchPair& earlier, const SketchPair& later) const;

 private:
  void find_changed_nodes();

  SketchPair versions_;
  std::vector<ClauseId> removed_;
  std::vector<ClauseId> added_;
  std::vector<ClauseId> touched_;
};

}  // namespace cognate::drift
