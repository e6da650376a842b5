// A twin's comment, retold for another function: its markup is taken off, and its parameters and
// other names are spelled as they are here. A sentence that names something the function's file
// lacks is left behind.
#pragma once

#include <optional>

#include "analysis/comments/describing/function_descriptions.h"

namespace cognate::comments {

// Fills in the summary, details and the tags that `description` lists. False, and nothing is
// changed, if the first sentence does not carry over.
bool borrow(const Subject& twin, const Function& function, Mood mood, Description& description);

}  // namespace cognate::comments
