// A drift, and the edits that would carry it to each stale function. Checking those means parsing
// other files, so it is left until the user asks for code actions.
#pragma once

#include <mutex>
#include <utility>
#include <vector>

#include "analysis/drift/drift.h"
#include "analysis/port/porting.h"

namespace cognate::engine {

class PortableDrift : public drift::Drift {
 public:
  // `files` are those of all ports.
  PortableDrift(drift::Drift found, workspace::Files files)
      : drift::Drift(std::move(found)), files_(std::move(files)) {}

  // For each of `stale`. The first call belongs on a worker.
  const std::vector<port::Ported>& ported() const;

 private:
  workspace::Files files_;
  mutable std::once_flag once_;
  mutable std::vector<port::Ported> ported_;
};

}  // namespace cognate::engine
