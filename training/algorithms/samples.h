// Labelled program graphs from a corpus: solutions under their authors' headings, and the ordinary
// code of libraries.
#pragma once

#include "analysis/algorithms/clues.h"
#include "training/corpus.h"
#include "training/twins/contest_problems.h"

namespace cognate::training {

struct Sample {
  algorithms::ProgramGraph program;
  std::vector<std::size_t> labels;  // all are right, and the first is taught
  Split split = Split::Train;
  double emphasis = 1;  // how many samples it counts for in training
  algorithms::Clues clues;
};

// Without repeats, and split by problem. Helpers that are named after a technique recur from
// problem to problem, so they are only ever trained on.
std::vector<Sample> solution_samples(const Corpus& corpus, const Context& context);

// From collections of algorithms, labelled by their names, which the graphs do not hold. Those of
// a source with a fold are kept for tuning.
std::vector<Sample> collection_samples(const Corpus& corpus, const Context& context);

struct LibrarySamples {
  std::vector<Sample> samples;  // the functions that may be algorithms
  std::vector<workspace::Place> places;
  std::size_t functions = 0;       // all, however simple
  std::size_t tune_functions = 0;  // those of the families that are kept aside
};

// From libraries, ports and documented code, split by family. Of the Train role, what is named
// after a technique is an example of that, and what only hints at one is left out.
LibrarySamples library_samples(const Corpus& corpus, Role role, const Context& context);

}  // namespace cognate::training
