// What a string or a regular expression holds, however it is quoted and escaped.
#pragma once

#include <string>

#include "analysis/syntax/tree.h"

namespace cognate::syntax {

// JavaScript's `/a+/g` is a Name in the unified tree.
bool is_pattern(const Tree& tree, NodeId id);

// For a String or a pattern. A pattern's flags are left out.
std::string string_value(const Tree& tree, NodeId id);

// Decodes `\n`, `\x41`, `\u0041` and the like. Other escapes stay, as a pattern may need them.
std::string unescaped(std::string_view text);

}  // namespace cognate::syntax
