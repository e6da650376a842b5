// A function's description: a first sentence by rule or else from the network, then what its
// signature and its body show.
#pragma once

#include "analysis/comments/describing/description.h"
#include "analysis/comments/describing/summarizer.h"
#include "analysis/comments/reading/facts.h"

namespace cognate::comments {

struct Function {
  const Subject& subject;
  const Subject* definition;  // may be null
  Facts facts = facts_of(subject, definition);
};

// Its stereotype, summary and origin alone. Without a `summarizer` it takes the built-in one, on
// `device`, and only if no rule fits.
Description sum_up(const Function& function, Mood mood, models::Device device,
                   const Summarizer* summarizer = nullptr);

// Adds the parameters, the result and what is thrown.
void add_tags(const Function& function, Description& description);
// Adds the sentences that say what the name does not.
void add_details(const Function& function, models::Device device, Description& description);

}  // namespace cognate::comments
