// First sentences by rule, for accessors, constructors and the like. They tell ("Returns"), and
// have no full stop.
#pragma once

#include <string>

#include "analysis/comments/reading/facts.h"

namespace cognate::comments {

bool is_boolean(std::string_view type);

// Empty if no rule fits.
std::string sentence_by_rule(const Subject& function, const Facts& facts);

// For a name such as `isValidIndex` or `isEmpty`, if it is plain what it asks about.
std::string sentence_from_question(const Subject& function);

// Whether what looks like the name's verb may be its module, as in C's `git_commit_body`.
bool may_name_module(const Subject& function);
// The last resort: the name, if it reads as a verb and its object.
std::string sentence_from_name(const Subject& function);

}  // namespace cognate::comments
