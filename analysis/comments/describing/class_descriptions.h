// A class's description: a noun phrase that says what it is, and the facts that its prototype calls
// for, such as an entity's fields or what the main methods of any other class do.
#pragma once

#include "analysis/comments/describing/function_descriptions.h"
#include "analysis/comments/describing/stereotypes.h"

namespace cognate::comments {

Prototype prototype_of(const Subject& type, const SymbolIndex& project);

// The summary is empty if nothing is worth saying.
Description describe_class(const Subject& type, Manner manner, const Sources& sources);

}  // namespace cognate::comments
