// A drift, and the edits that would carry it to each stale function. Checking those means parsing
// other files, so it is left until the user asks for code actions.
#pragma once

#include <mutex>
#include <utility>
#include <vector>

#include "analysis/drift/drift.h"
#include "analysis/workspace/edit.h"

namespace cognate::engine {

class PortableDrift : public drift::Drift {
 public:
  explicit PortableDrift(drift::Drift found) : drift::Drift(std::move(found)) {}

  // For each of `stale`; none where it is left. The first call belongs on a worker.
  const std::vector<workspace::Edits>& edits() const;

 private:
  mutable std::once_flag ported_;
  mutable std::vector<workspace::Edits> edits_;
};

}  // namespace cognate::engine
