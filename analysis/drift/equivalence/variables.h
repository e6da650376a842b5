// Which of a function's variables can change in ways that its own statements do not show.
#pragma once

#include <cstdint>
#include <set>

#include "analysis/workspace/file.h"

namespace cognate::drift {

using Bindings = std::set<std::uint16_t>;

struct Aliasing {
  // References, statics and globals; those whose address is taken; and those that a closure or an
  // exception handler may see change.
  Bindings in_memory;
  // Those that may be changed in place, in a language where assigning an object copies it.
  Bindings copies;
  Bindings constants;
};

Aliasing aliasing_in(const workspace::FunctionRef& function);

// The variables that the subtree assigns to.
Bindings assigned_in(const syntax::Tree& tree, syntax::NodeId root);

}  // namespace cognate::drift
