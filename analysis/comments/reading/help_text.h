// Tells the comments that a program shows to its users, such as a command's help or a schema's
// description. Writing one changes what the program does, so those are left to their authors.
#pragma once

#include <cstdint>
#include <string_view>

#include "analysis/comments/reading/symbol_index.h"

namespace cognate::comments {

// `Maybe` is for a decorator whose code cannot be seen.
enum class HelpText : std::uint8_t { No, Maybe, Yes };

HelpText is_help_text(const Subject& subject, const SymbolIndex& project);

// Whether a Python decorator is known to keep a function's parameters and to show no docstring.
bool is_transparent(std::string_view decorator);

}  // namespace cognate::comments
