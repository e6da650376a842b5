// Turns Clang's code completion into the names in scope.
#pragma once

#include <cstdint>
#include <optional>

#include "analysis/clang/compiler.h"

namespace clang {
class CompilerInstance;
class SourceLocation;
class SourceManager;
}  // namespace clang

namespace cognate::compiler {

// Has `clang`, whose options name a completion point, fill `scope` as it parses.
void collect_scope(clang::CompilerInstance& clang, Scope& scope);

// Where a place lies in the main file, or the macro that it comes from is used.
std::optional<std::uint32_t> main_offset(const clang::SourceManager& sources,
                                         clang::SourceLocation place);

}  // namespace cognate::compiler
