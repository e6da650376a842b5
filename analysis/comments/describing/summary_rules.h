// First sentences by rule, for accessors, constructors and the like. They tell ("Returns"), and
// have no full stop.
#pragma once

#include <string>

#include "analysis/comments/reading/facts.h"

namespace cognate::comments {

bool is_boolean(std::string_view type);

// Empty if no rule fits.
std::string sentence_by_rule(const Subject& function, const Facts& facts);

// For a name that does not say what the function does: what its body returns, changes and calls.
std::string sentence_from_body(const Facts& facts, const Subject& definition);

// For a name such as `isValidIndex` or `isEmpty`, if it is plain what it asks about.
std::string sentence_from_question(const Subject& function);

// The last resort: the name, if it reads as a verb and its object.
std::string sentence_from_name(const Subject& function);

// "the buffer size" for `bufSize`, and "the value of `n`" for what does not read as words.
std::string phrase_for(std::string_view name);

}  // namespace cognate::comments
