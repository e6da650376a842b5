// Scores repair on a list of bugs.
#pragma once

#include <optional>
#include <string>

#include "analysis/repair/trials/trials.h"
#include "training/repair/ranking_fit.h"
#include "training/repair/tasks.h"

namespace cognate::training {

struct RepairTrial {
  std::size_t top = 10;
  bool line_given = true;
  std::optional<repair::Seconds> test_budget;  // none to run no tests
  repair::Switches switches;
};

struct RepairScore {
  std::size_t rank =
      0;  // of the reference, spacing aside, from 1; 0 if it is not among the patches
  std::vector<repair::Patch> patches;
  std::size_t tried = 0;
  std::string refusal;
};

RepairScore score_repair(const RepairTask& task, const RepairTrial& trial,
                         const repair::RepairModel& model, const Context& context);

// The first round's candidates at the bug's line. None if `fix` refuses the bug.
RankedBug ranked_candidates(const RepairTask& task, const repair::RepairModel& model,
                            const Context& context);

}  // namespace cognate::training
