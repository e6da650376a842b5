// Whether a definition is part of a library's interface.
#pragma once

#include "analysis/workspace/file.h"

namespace cognate::workspace {

// By its modifiers, its section of a class and its name. A C++ method that is defined outside its
// class counts as public.
bool is_public(const FunctionRef& definition);

// As by `export default name`, `export { name }`, or in a script that exports nothing.
bool may_be_exported_below(std::string_view text, std::string_view word, std::string_view name);

// By the words of its path within a project.
bool is_test_or_example(const std::filesystem::path& relative);

}  // namespace cognate::workspace
