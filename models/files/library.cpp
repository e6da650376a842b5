#include "models/files/library.h"

#include <cstdlib>
#include <string>

#include "support/error.h"
#include "support/platform/library.h"

namespace cognate::models {

std::filesystem::path installed_weights_path(std::string_view model) {
  return platform::install_prefix() / "share/cognate/weights" /
         (std::string(model) + ".safetensors");
}

std::filesystem::path weights_path(std::string_view model) {
  const char* chosen = std::getenv("COGNATE_WEIGHTS");
  std::filesystem::path installed = installed_weights_path(model);
  return chosen != nullptr && *chosen != '\0' ? chosen / installed.filename() : installed;
}

const void* library_symbol(const char* name) try {
  return platform::symbol_in(platform::install_prefix() / "lib" / "libcognate_models.so", name);
} catch (const Error& error) {
  throw Error(std::string("cannot load the networks: ") + error.what());
}

}  // namespace cognate::models
