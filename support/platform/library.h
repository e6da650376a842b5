// Where the program and its libraries lie, and loading one. It needs the C library alone, since
// models/ also builds where there is nothing else.
#pragma once

#include <filesystem>

namespace cognate::platform {

// Leads to the file that runs, even once an upgrade has replaced it.
std::filesystem::path running_program();
// The folder that holds `bin`, `lib`, `libexec` and `share`.
std::filesystem::path install_prefix();
std::filesystem::path library_holding(const void* function);

// Loads the library on first use, for good. Throws Error if either is missing.
const void* symbol_in(const std::filesystem::path& library, const char* name);

}  // namespace cognate::platform
