// Which header declares a standard name, from Clang's own tables and a short one for POSIX.
#pragma once

#include <string>
#include <vector>

namespace cognate::compiler {

// With its brackets, or empty. `name` has no `std::`.
std::string header_of(const std::string& name, bool is_cpp);
std::vector<std::string> standard_headers(bool is_cpp);

}  // namespace cognate::compiler
