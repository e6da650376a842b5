// A twin's comment, retold for another function: its markup is taken off, and its parameters and
// other names are spelled as they are here. A sentence that names something the function's file
// lacks is left behind.
#pragma once

#include <optional>

#include "analysis/comments/describing/function_descriptions.h"

namespace cognate::comments {

// With its tags. Nothing, if the first sentence does not carry over.
std::optional<Description> borrow(const Subject& twin, const Function& function, Mood mood);

}  // namespace cognate::comments
