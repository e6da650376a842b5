// Gathers what a line may use: from its file, its workspace, the library names and Clang.
#pragma once

#include "analysis/clang/compiler.h"
#include "analysis/repair/candidates/constraint.h"
#include "analysis/repair/reading/names_in_scope.h"
#include "analysis/workspace/file.h"

namespace cognate::repair {

// The names of the functions and fields in those of `files` that are of the language's family.
NameSet members_in(const workspace::Files& files, syntax::Language language);

Vocabulary vocabulary_at(const Listing& listing, std::size_t index, const Scope& scope,
                         const NameSet& workspace_members);

// Clang knows the names in headers, and the types of variables.
void add_compilers_names(const compiler::Scope& names, Scope& scope, Vocabulary& vocabulary);

}  // namespace cognate::repair
