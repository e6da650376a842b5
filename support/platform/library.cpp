#include "support/platform/library.h"

#include <dlfcn.h>

#include "support/error.h"

namespace cognate::platform {

std::filesystem::path running_program() { return "/proc/self/exe"; }

std::filesystem::path install_prefix() {
  return std::filesystem::read_symlink(running_program()).parent_path().parent_path();
}

std::filesystem::path library_holding(const void* function) {
  Dl_info library{};
  dladdr(function, &library);
  return library.dli_fname;
}

const void* symbol_in(const std::filesystem::path& library, const char* name) {
  void* loaded = dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL);
  const void* symbol = loaded != nullptr ? dlsym(loaded, name) : nullptr;
  if (symbol == nullptr) throw Error(dlerror());
  return symbol;
}

}  // namespace cognate::platform
