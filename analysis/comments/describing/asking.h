// A first sentence from the model that the user named. It is shown the nearest documented
// functions, and what it answers is only a proposal.
#pragma once

#include "analysis/comments/learning/proposals.h"
#include "analysis/generation/text_model.h"

namespace cognate::comments {

// Empty if the answer was cut off, is no plain sentence, or has a name or number that the code
// lacks.
std::vector<Proposal> ask_for_summary(const Function& function, Proposer& proposer,
                                      const generation::TextModel& model, const Context& context);

}  // namespace cognate::comments
