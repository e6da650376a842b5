// Whether a changed expression would mean the same in a twin's language. Languages disagree on
// division, remainders, shifts, the width and sign of integers, truth and equality; types are not
// known here, so any doubt is a no.
#pragma once

#include <string_view>

#include "analysis/port/translation.h"

namespace cognate::drift {

// Operators of one class take the same operands, and mean the same in every language.
enum class OperatorClass : std::uint8_t {
  None,
  Order,
  Equality,
  Logic,
  Arithmetic,
  Update,
  Bitwise
};

OperatorClass class_of(std::string_view sign);

bool keeps_meaning(const Translation& change);

}  // namespace cognate::drift
