// Tries patches against the user's tests, side by side, in copies of the working directory. The
// user's own files are only read.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "analysis/repair/repair.h"
#include "analysis/repair/trials/process.h"

namespace cognate::repair {

struct TestPlan {
  std::string command;
  std::filesystem::path folder;
  Seconds budget{120};             // for the whole search
  std::optional<Seconds> timeout;  // for each run; without one, it follows how long runs take
  compiler::Buffers unsaved;       // other files, as an editor has them
};

struct TestResults {
  std::vector<Patch> patches;  // best first; each passed twice, the second time in a fresh copy
  std::size_t tried = 0;
  bool passed_already = false;
  std::string remark;  // why there may be no patch
};

// Throws Error if the command cannot start, or never reads the copy of the file.
TestResults try_patches(Request request, const TestPlan& plan, const RepairModel& model,
                        const Context& context);

}  // namespace cognate::repair
