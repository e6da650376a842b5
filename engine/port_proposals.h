// What a model that the user names proposes for the changes that `port` left. No rule vouches for
// its meaning, so it is a draft, unless the user's tests are about to judge it.
#pragma once

#include "analysis/generation/text_model.h"
#include "engine/port.h"

namespace cognate::engine {

// Throws Error if the model's server fails.
void add_proposals(PortPlan& plan, const generation::TextModel& model, bool will_be_tested,
                   const Context& context);

}  // namespace cognate::engine
