// Ways to write valid code that the grammars cannot read.
#pragma once

#include <string>

#include "analysis/syntax/language.h"

namespace cognate::syntax {

// The text as a grammar would take it, with every offset as it is: without what `#if 0` disables,
// with ASCII for Java's Unicode escapes and for the letters of a text that is not UTF-8, and with
// the language's `respellings`.
std::string respelled(std::string text, Language language);

// Only those `respellings` that reveal code in a text without errors, such as a macro's body.
std::string with_hidden_code(std::string text, Language language);

}  // namespace cognate::syntax
