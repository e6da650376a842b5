// Finds the files that ship beside the program, and loads the networks' shared library on first
// use, so that what needs no network never pays for libtorch.
#pragma once

#include <filesystem>
#include <string_view>

namespace cognate::models {

std::filesystem::path installed_weights_path(std::string_view model);
// A weights file in $COGNATE_WEIGHTS if that is set, else among the built-in ones.
std::filesystem::path weights_path(std::string_view model);

// The address of an `extern "C"` symbol in the networks' library. Throws Error if it is missing.
const void* library_symbol(const char* name);

// Each network exports one table of functions, under the name `Api::kSymbol`.
template <typename Api>
const Api& load_api() {
  static const Api& api = *static_cast<const Api*>(library_symbol(Api::kSymbol));
  return api;
}

}  // namespace cognate::models
