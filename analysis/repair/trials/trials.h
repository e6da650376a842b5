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
  std::filesystem::path coverage;  // a report; else one is looked for that the command writes
  // The command is a compiler or a type checker. Code passes it more easily by doing less, so no
  // such patch is tried. If it passes already, it only sifts the patches for the given line.
  bool is_check = false;
  std::size_t top = 10;
};

// What a compiler says of a line.
struct Complaint {
  std::filesystem::path path;
  std::uint32_t line = 0;
  std::string message;
};

struct TestResults {
  std::vector<Patch> patches;  // best first; each passed twice, the second time in a new sandbox
  std::size_t tried = 0;
  bool passed_already = false;
  std::string remark;           // why there may be no patch
  std::vector<Patch> untested;  // the best that were left, if none passed and the time ran out
  std::vector<Complaint> errors;
};

// `first` are tried before the model's. Throws Error if the command cannot start, never reads the
// patched file, or passes by chance.
TestResults try_patches(Request request, const TestPlan& plan, const RepairModel& model,
                        const Context& context, std::vector<Patch> first = {});

}  // namespace cognate::repair
