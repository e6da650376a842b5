#include "engine/portable_drift.h"

#include "engine/port.h"

namespace cognate::engine {

const std::vector<workspace::Edits>& PortableDrift::edits() const {
  std::call_once(ported_, [this] {
    for (const drift::Stale& function : stale) edits_.push_back(edits_for(*this, function));
  });
  return edits_;
}

}  // namespace cognate::engine
