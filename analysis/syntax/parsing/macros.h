// The grammars know nothing of the preprocessor's effects. This blanks what would derail them,
// with spaces, so that every offset stays as it is.
#pragma once

#include <string>

namespace cognate::syntax {

// Blanks the directives and later branches of each `#if` whose first branch leaves a bracket
// open or closes one. With `attribute_macros`, also blanks macros that stand where C and C++
// have attributes, as in `class API Foo` and `API int foo() LOCKED(m) {`.
void mask_preprocessor(std::string& text, bool attribute_macros);

// For a text with errors. Blanks each `#if 0` branch, which need not be code, and the directives
// and later branches of each `#if` within a statement.
void mask_awkward_branches(std::string& text);

}  // namespace cognate::syntax
