// Decides whether an edit left one relative behind, and where.
#pragma once

#include <optional>

#include "analysis/clones/group.h"
#include "analysis/drift/edit_summary.h"

namespace cognate::drift {

// The twin's code that corresponds to the edit. `pair` has the earlier version on its left.
syntax::Span spot_in_twin(const EditSummary& edit, const SketchPair& pair);

// An edit, seen from one copied fragment of the earlier version.
class CopiedEdit {
 public:
  CopiedEdit(const EditSummary& edit, clones::Fragment copied);

  bool touches_fragment() const;
  // Where another member of the fragment's group has the very tokens that the edit changed.
  std::optional<std::uint32_t> offset_in(const clones::Fragment& member) const;
  // The copy's code that corresponds to the edit. A copy may differ on purpose at that spot, and
  // is then not behind. `offset` is that of `offset_in`, if any, in the copy's present version.
  std::optional<syntax::Span> spot_in(const workspace::FunctionRef& copy,
                                      std::optional<std::uint32_t> offset) const;

 private:
  const EditSummary& edit_;
  clones::Fragment copied_;
  syntax::Tokens tokens_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> hunks_;  // ranges of `tokens_`
};

}  // namespace cognate::drift
