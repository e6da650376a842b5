// What an edit did to one function, token by token and clause by clause, and where that lands in a
// relative.
#pragma once

#include <vector>

#include "analysis/drift/differences/sketch.h"
#include "analysis/drift/token_diff.h"

namespace cognate::drift {

class EditSummary {
 public:
  EditSummary(const workspace::FunctionRef& before, const workspace::FunctionRef& after);

  // The left sketch is the function before, and the right one after.
  const SketchPair& versions() const { return versions_; }
  Strictness strictness() const { return strictness_; }
  // Each hunk's tokens in the earlier version; an insertion is empty, and starts at the next token.
  const std::vector<syntax::Span>& old_spans() const { return old_spans_; }
  // The same for showing, so with a neighbour for a hunk that is empty within a line.
  const std::vector<syntax::Span>& removed() const { return removed_; }
  const std::vector<syntax::Span>& added() const { return added_; }
  // In the later version.
  syntax::Span place() const;
  // Where a token that the edit left alone is now.
  syntax::Span moved(std::uint32_t offset) const;

  // Whether the sketches differ, and can be trusted.
  bool shows_in_tree() const { return shows_in_tree_; }
  // The clauses of the earlier version that changed, went, or follow new code.
  const std::vector<ClauseId>& touched() const { return touched_; }
  bool changes_one_clause() const { return old_clauses_.size() == 1 && new_clauses_.size() == 1; }
  // Whether the counterpart of a touched clause has all that the edit took out of it. `relative`
  // has the earlier version on its left.
  bool applies_to(ClauseId clause, const SketchPair& relative) const;

  // Whether the edit only brings the function closer to a relative, which then needs no change.
  // The two pairs have the earlier and the later version on their left.
  bool catches_up(const SketchPair& earlier, const SketchPair& later) const;

 private:
  void find_hunks();

  SketchPair versions_;
  Strictness strictness_;
  syntax::Tokens before_;
  syntax::Tokens after_;
  std::vector<Hunk> hunks_;
  std::vector<syntax::Span> old_spans_;
  std::vector<syntax::Span> new_spans_;
  std::vector<syntax::Span> removed_;
  std::vector<syntax::Span> added_;
  std::vector<ClauseId> old_clauses_;
  std::vector<ClauseId> new_clauses_;
  std::vector<ClauseId> touched_;
  bool shows_in_tree_ = false;
};

// The code on the line of the offset.
syntax::Span line_at(const syntax::Source& source, std::uint32_t offset);

}  // namespace cognate::drift
