// The definitions whose docstrings a Python project may read as it runs, itself or through a
// library. They are known by name alone, so this errs toward naming too many.
#pragma once

#include <set>
#include <string_view>

#include "analysis/syntax/tree.h"

namespace cognate::comments {

struct Introspection {
  std::set<std::string_view> names;
  std::set<std::string_view> containers;  // modules and classes whose every member may be read
  std::set<std::string_view> decorators;  // functions that may read what they decorate

  // The tree must outlive this.
  void add(const syntax::Tree& tree);
};

}  // namespace cognate::comments
