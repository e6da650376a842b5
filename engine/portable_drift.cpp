#include "engine/portable_drift.h"

#include "engine/port.h"

namespace cognate::engine {

const std::vector<port::Ported>& PortableDrift::ported() const {
  std::call_once(once_, [this] {
    for (const drift::Stale& function : stale)
      ported_.push_back(ported_alone(*this, function, *files_));
  });
  return ported_;
}

}  // namespace cognate::engine
