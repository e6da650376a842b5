// Environment variables: this process's own, and those for one that it starts on someone's behalf.
#pragma once

#include <map>
#include <string>

namespace cognate {

using Environment = std::map<std::string, std::string>;

Environment own_environment();
// `otherwise` if it is unset or empty.
std::string own_variable(const char* name, const char* otherwise = "");

}  // namespace cognate
