// The plain values that open a file in the Clang worker, and point into it.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "analysis/clang/compiler.h"

namespace cognate::compiler {

struct Opening {
  std::string path;  // absolute
  std::string text;
  std::map<std::string, std::string> others;
  bool is_cpp = false;  // for when no compile command says
};

struct Opened {
  std::string warning;
  std::vector<Problem> errors;  // without their lines, like all that the worker gives
};

// Both start at 1, and columns are bytes.
struct Cursor {
  std::uint32_t line = 1;
  std::uint32_t column = 1;
};

}  // namespace cognate::compiler
