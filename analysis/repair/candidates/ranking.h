// The one score for every candidate: a weighted sum of what the model thinks of it, and of how
// likely people are to need that kind of change. docs/fixes.md says how the weights were fitted.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "analysis/repair/candidates/line_edits.h"
#include "analysis/repair/model/writer.h"

namespace cognate::repair {

struct Evidence {
  float mending = models::kImpossible;  // log-probabilities under the two writers
  float filling = models::kImpossible;
  std::optional<EditKind> edit;  // if a tree edit gives it
  bool targeted = false;
};

class Ranking {
 public:
  explicit Ranking(const Gap& gap);

  // Log-odds, comparable between gaps. `old` is the evidence for what is there now.
  double score(const Line& line, const Evidence& evidence, const Evidence& old) const;

 private:
  struct Change {
    bool revives = false;    // it uses a name that the function has only once
    bool orphans = false;    // it leaves such a name
    bool repeats = false;    // the function has this line already
    bool doubles = false;    // and right beside the gap
    bool pointless = false;  // as in `x - x`
  };
  Change change_to(const Line& line) const;

  Gap gap_;
  Line old_;
  std::map<std::string_view, int> uses_;  // of each local in the function
  std::map<Lexemes, bool> lines_;         // of the function, and whether each is beside the gap
};

}  // namespace cognate::repair
