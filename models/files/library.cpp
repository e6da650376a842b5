#include "models/files/library.h"

#include <dlfcn.h>

#include <cstdlib>
#include <string>

#include "support/error.h"

namespace cognate::models {
namespace {

void* open_library() {
  const auto path = install_prefix() / "lib" / "libcognate_models.so";
  void* library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) throw Error(std::string("cannot load the networks: ") + dlerror());
  return library;
}

}  // namespace

std::filesystem::path install_prefix() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

std::filesystem::path installed_weights_path(std::string_view model) {
  return install_prefix() / "share/cognate/weights" / (std::string(model) + ".safetensors");
}

std::filesystem::path weights_path(std::string_view model) {
  const char* chosen = std::getenv("COGNATE_WEIGHTS");
  std::filesystem::path installed = installed_weights_path(model);
  return chosen != nullptr && *chosen != '\0' ? chosen / installed.filename() : installed;
}

const void* library_symbol(const char* name) {
  static void* const library = open_library();
  const void* symbol = dlsym(library, name);
  if (symbol == nullptr) throw Error(std::string("cannot load the networks: ") + dlerror());
  return symbol;
}

}  // namespace cognate::models
