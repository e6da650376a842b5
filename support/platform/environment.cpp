#include "support/platform/environment.h"

#include <uv.h>

#include <cstdlib>
#include <span>

namespace cognate {

Environment own_environment() {
  Environment environment;
  uv_env_item_t* items = nullptr;
  int count = 0;
  uv_os_environ(&items, &count);
  for (const uv_env_item_t& item : std::span(items, count))
    environment.emplace(item.name, item.value);
  uv_os_free_environ(items, count);
  return environment;
}

std::string own_variable(const char* name, const char* otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : otherwise;
}

}  // namespace cognate
