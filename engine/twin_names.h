// How a twin spells what a changed function names, for whoever writes the change there.
#pragma once

#include <map>
#include <string>

#include "analysis/workspace/file.h"

namespace cognate::engine {

// The function's own name, its variables, and the fields, constants and functions that it uses,
// where the twin's port has another name for them. `files` are those of both ports.
std::map<std::string, std::string> twin_names(const workspace::FunctionRef& before,
                                              const workspace::FunctionRef& after,
                                              const workspace::FunctionRef& twin,
                                              const workspace::Files& files);

}  // namespace cognate::engine
