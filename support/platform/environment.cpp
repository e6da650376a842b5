#include "support/platform/environment.h"

#include <unistd.h>

namespace cognate {

Environment own_environment() {
  Environment environment;
  for (char** entry = environ; *entry != nullptr; ++entry) environment.emplace_back(*entry);
  return environment;
}

void set_variable(Environment& environment, std::string_view name, std::string_view value) {
  std::string entry = std::string(name) + '=';
  std::erase_if(environment, [&](const std::string& old) { return old.starts_with(entry); });
  environment.push_back(entry.append(value));
}

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& each : strings) pointers.push_back(const_cast<char*>(each.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace cognate
