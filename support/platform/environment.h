// The environment variables for a process that Cognate starts on someone's behalf.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cognate {

// Each is NAME=value.
using Environment = std::vector<std::string>;

Environment own_environment();
void set_variable(Environment& environment, std::string_view name, std::string_view value);
// Ends in null, as `exec` takes it. The strings must outlive it.
std::vector<char*> c_strings(const std::vector<std::string>& strings);

}  // namespace cognate
