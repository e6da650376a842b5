// The code that the repair model learns from, without repeats and look-alikes of benchmarks.
#pragma once

#include <deque>
#include <vector>

#include "analysis/repair/reading/code_lines.h"
#include "training/corpus.h"

namespace cognate::training {

// Neighbouring lines that make one example.
struct Excerpt {
  const repair::Listing* listing;
  std::vector<std::size_t> lines;
};

// Excerpts of one kind and group of languages.
struct Stratum {
  double share = 0;  // of all examples
  std::vector<Excerpt> excerpts;
};

struct RealFix {
  Excerpt excerpt;
  std::size_t index;  // of the fixed line, in the listing
  repair::Line broken;
};

struct RepairMaterial {
  RepairMaterial(const Corpus& corpus, const Context& context);

  std::vector<Stratum> strata;
  std::vector<RealFix> fixes;
  workspace::Files held_out;  // a tenth of the problems' solutions, to tune on
  std::size_t look_alikes = 0;

 private:
  const repair::Listing& list(workspace::FilePtr file);
  void add_fixes(const Corpus& corpus, const Context& context);

  workspace::Files files_;
  std::deque<repair::Listing> listings_;
};

}  // namespace cognate::training
