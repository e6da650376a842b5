// Marks the tokens that can come and go without changing what the code does.
#pragma once

#include <string_view>

#include "analysis/syntax/tokens.h"

namespace cognate::syntax {

inline bool is_opener(std::string_view sign) { return sign == "(" || sign == "[" || sign == "{"; }
inline bool is_closer(std::string_view sign) { return sign == ")" || sign == "]" || sign == "}"; }

// Braces, semicolons, parentheses that only group, and trailing commas.
void mark_layout(const Tree& tree, Tokens& tokens);
void mark_hints(const Tree& tree, NodeId first, NodeId last, Tokens& tokens);
void mark_labels(const Tree& tree, const Function& function, Tokens& tokens);

}  // namespace cognate::syntax
