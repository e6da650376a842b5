#include "engine/portable_drift.h"

#include "support/error.h"

namespace cognate::engine {

const std::vector<std::optional<drift::Edit>>& PortableDrift::edits() const {
  std::call_once(ported_, [this] {
    for (const drift::Stale& function : stale) {
      try {
        edits_.push_back(drift::port_change(*this, function));
      } catch (const Error&) {
        // The edit takes its file past the parser's limits.
        edits_.emplace_back();
      }
    }
  });
  return edits_;
}

}  // namespace cognate::engine
