// Scores drift on port families. One token of a function is changed, and its labelled twins should
// be named; edits that change nothing should raise nothing.
#pragma once

#include "training/corpus.h"

namespace cognate::training {

struct SeededResult {
  std::size_t changes = 0;
  std::size_t twins = 0;  // labelled twins of the changed functions
  std::size_t named = 0;
  std::size_t ported = 0;  // of those named, how many were offered the same change
  std::size_t neutral_edits = 0;
  std::size_t false_alarms = 0;
};

SeededResult score_seeded_drift(const Family& family, std::size_t most_changes,
                                const Context& context);

}  // namespace cognate::training
