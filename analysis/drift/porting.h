// Carries a small change over to a stale twin, in that twin's language and names.
#pragma once

#include <optional>
#include <string>

#include "analysis/drift/drift.h"

namespace cognate::drift {

// Replaces `span` of the stale function's file with `text`.
struct Edit {
  syntax::Span span;
  std::string text;
};

// Offered only when the change is one operator, constant, name or condition, the twin has exactly
// that expression in the matching statement, and the edited file parses to the same change with
// every variable in scope. Parses the twin's file once.
std::optional<Edit> port_change(const Drift& drift, const Stale& stale);

}  // namespace cognate::drift
