// Tells a renamed parameter from a removed one, given versions of its function. A parameter is
// renamed if a new one is declared and used as it was. It is removed if no new one can be taken
// for it. Anything between is unknown.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "analysis/comments/reading/outline.h"

namespace cognate::comments {

struct Fate {
  enum class Kind : std::uint8_t { Unknown, Renamed, Removed };

  Kind kind = Kind::Unknown;
  std::string name;  // the new one
};

// Whether the signature has the parameter, type parameter or result that the tag is about.
bool describes_something(const Tag& tag, const Subject& function);

// `versions` begins with the oldest, in which the tag describes something.
Fate fate_along(std::span<const Subject* const> versions, const Tag& tag);

}  // namespace cognate::comments
