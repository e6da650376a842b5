// Small typed edits of one line. They are candidates for a patch, and they also break correct code
// to make the model's training examples.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/repair/reading/code_lines.h"
#include "analysis/repair/reading/names_in_scope.h"

namespace cognate::repair {

enum class EditKind : std::uint8_t {
  Operator,    // for another of its family
  Variable,    // for another of its type
  Literal,     // for a neighbouring value, or another in the function
  Alike,       // a word for one that is mistaken for it
  Name,        // a function or member for another that the code uses
  Swap,        // two operands, arguments or variables
  Unwrap,      // an expression for a part of it
  Shorten,     // a list of arguments or a condition loses a part
  Adjust,      // off by one, negated or scaled
  Combine,     // with a variable, an index, a call or one more argument
  Condition,   // joined with another
  Transplant,  // an expression for another from the function
};
inline constexpr std::size_t kEditKinds = static_cast<std::size_t>(EditKind::Transplant) + 1;

// Each differs from the line, but some may repeat or fail to parse.
std::vector<Lexemes> edits_of(const Listing& listing, std::size_t index, const Scope& scope,
                              EditKind kind);

}  // namespace cognate::repair
