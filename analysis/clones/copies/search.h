// What the stages of one search for copies share.
#pragma once

#include <vector>

#include "analysis/clones/copies/statement_outline.h"
#include "analysis/context.h"
#include "analysis/workspace/settings.h"

namespace cognate::clones {

class Rejections;

struct Search {
  std::vector<const Outline*> outlines;
  workspace::CopySettings settings;
  const Context& context;
  bool first_only = false;           // wants only the copies of what the first outline holds
  Rejections* rejections = nullptr;  // may be null

  bool wants(const Passage& passage) const {
    return !first_only || passage.outline == outlines.front();
  }
};

// Passages that repeat each other, in the order of the search's outlines.
struct Repeat {
  std::vector<Passage> members;
  double similarity = 1;
};

}  // namespace cognate::clones
