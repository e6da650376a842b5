// What a caller must know that a signature does not show. Each is a sentence, or empty.
#pragma once

#include <string>

#include "analysis/comments/reading/facts.h"

namespace cognate::comments {

// "May return `null`.", or "Returns `0` or `-1`."
std::string special_results(const Facts& facts);

// "Writes to `buffer`.", for parameters through which the caller's data changes.
std::string written_parameters(const Subject& function, const Subject& definition);

}  // namespace cognate::comments
