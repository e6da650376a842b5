// Tries patches against the user's tests, side by side, each job in a sandbox of its own. The
// user's own files are only read.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/repair/repair.h"
#include "analysis/repair/trials/sandbox.h"

namespace cognate::repair {

struct TestPlan {
  TestCommand command;
  Seconds budget{120};             // for the whole search
  std::optional<Seconds> timeout;  // for each run; without one, it follows how long runs take
  compiler::Buffers unsaved;       // other files, as an editor has them
};

struct TestResults {
  std::vector<Patch> patches;  // best first; each passed twice, the second time in a new sandbox
  std::size_t tried = 0;
  bool passed_already = false;
  std::string remark;  // why there may be no patch
};

// Throws Error if the command cannot start, never reads the patched file, or passes by chance.
TestResults try_patches(Request request, const TestPlan& plan, const RepairModel& model,
                        const Context& context);

}  // namespace cognate::repair
