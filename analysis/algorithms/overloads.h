// Which of several functions of one name a call reaches, as far as the unified tree can tell.
#pragma once

#include <span>

#include "analysis/syntax/tree.h"

namespace cognate::algorithms {

// `overloads`, which must not be empty, and the result are indices into Tree::functions. The number
// of arguments decides, and then the declared types of the caller's variables. In doubt it is the
// longest that is not the caller, since to delegate is more usual than to recur.
std::uint32_t overload_called(const syntax::Tree& tree, syntax::NodeId call, syntax::NodeId caller,
                              std::span<const std::uint32_t> overloads);

}  // namespace cognate::algorithms
