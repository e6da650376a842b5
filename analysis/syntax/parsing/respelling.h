// Ways to write valid code that the grammars cannot read.
#pragma once

#include <string>

#include "analysis/syntax/language.h"

namespace cognate::syntax {

// The text as a grammar would take it, with every offset as it is: without what `#if 0` disables,
// and with ASCII for Java's Unicode escapes and for the letters of a text that is not UTF-8.
std::string respelled(std::string text, Language language);

}  // namespace cognate::syntax
