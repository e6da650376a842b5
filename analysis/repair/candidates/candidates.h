// The lines that could fill one gap: from the beam search, tree edits and targeted ones, under one
// score.
#pragma once

#include <vector>

#include "analysis/repair/candidates/constraint.h"
#include "analysis/repair/reading/names_in_scope.h"
#include "analysis/workspace/file.h"

namespace cognate::repair {

class Habits;

struct Candidate {
  Gap gap;
  Line line;
  Features features{};
  double score = 0;                            // log-odds, comparable between gaps
  std::optional<std::pair<Gap, Line>> second;  // one more line that changes with it
};

struct Surroundings {
  Scope scope;
  Vocabulary vocabulary;
  std::vector<workspace::FunctionRef> twins;
  std::vector<Line> advised;       // to replace the line with
  const Habits* habits = nullptr;  // of the file; must be set
};

// About `width` of them, or a few times that, in no order.
std::vector<Candidate> candidates_for(const Gap& gap, const Surroundings& surroundings,
                                      const RepairModel& model, std::size_t width,
                                      const Switches& switches);

// A few replacements, without a beam search, in a sixth of the time.
std::vector<Candidate> quick_candidates_for(const Gap& gap, const Surroundings& surroundings,
                                            const RepairModel& model, const Switches& switches);

// How much the model would rather change the line than keep it, as a negative log-probability.
double surprise_at(const Gap& gap, const RepairModel& model);

}  // namespace cognate::repair
