// The moves that a draft may make next, described for the network that chooses among them.
#pragma once

#include "analysis/repair/edits/draft.h"
#include "analysis/repair/edits/line_site.h"
#include "models/files/choice_network.h"

namespace cognate::repair {

// Weights record it, since they only fit the description that they were trained on.
inline constexpr int kEditNotationVersion = 1;

// The kind of commit that an edit is for. Training tells them apart, and `fix` asks for a fix.
struct Occasion {
  bool is_fix = true;
  bool is_alone = true;
  Projects own = 0;  // whose precedents do not count
};

struct Option {
  Move move;
  bool is_long_shot = false;  // nothing speaks for it here in particular
};

// Adds the draft's choice to `choices`, and returns its options in the same order.
std::vector<Option> describe_choice(const Draft& draft, LineSite& site,
                                    const Precedents& precedents, const Occasion& occasion,
                                    models::Choices& choices);

}  // namespace cognate::repair
