// A drift, and the edits that would carry it to each stale function. Checking those means parsing
// other files, so it is left until the user asks for code actions.
#pragma once

#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/port/porting.h"

namespace cognate::engine {

class PortableDrift : public drift::Drift {
 public:
  explicit PortableDrift(drift::Drift found) : drift::Drift(std::move(found)) {}

  // One for each of `stale`. The first call belongs on a worker.
  const std::vector<std::optional<drift::Edit>>& edits() const;

 private:
  mutable std::once_flag ported_;
  mutable std::vector<std::optional<drift::Edit>> edits_;
};

}  // namespace cognate::engine
