// A drift, and the edits that would carry it to each stale function. Checking those means parsing
// other files, so it is left until the user asks for code actions.
#pragma once

#include <memory>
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
      : drift::Drift(std::move(found)),
        files_(std::make_shared<const workspace::Files>(std::move(files))) {}
  // The same change, for one of its stale functions alone.
  PortableDrift(const PortableDrift& whole, const drift::Stale& one)
      : drift::Drift{whole.before, whole.after, whole.removed, whole.added, whole.place, {one}},
        files_(whole.files_) {}

  // For each of `stale`. The first call belongs on a worker.
  const std::vector<port::Ported>& ported() const;

 private:
  std::shared_ptr<const workspace::Files> files_;
  mutable std::once_flag once_;
  mutable std::vector<port::Ported> ported_;
};

}  // namespace cognate::engine
