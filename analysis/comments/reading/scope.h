// Which definitions are a part of the interface that a library's users read.
#pragma once

#include "analysis/comments/reading/symbol_index.h"

namespace cognate::comments {

// By its name, its modifiers, its section of a class, and those of the classes around it.
bool is_api(const Subject& subject, const SymbolIndex& project);

// By its name or attributes; its file's path is for the caller to judge.
bool is_test(const Subject& subject);

}  // namespace cognate::comments
