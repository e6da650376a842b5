// Whether a new version of a function does something else. Comments, formatting, the names of its
// variables, and following a rename of what it uses, change nothing.
#pragma once

#include <span>
#include <unordered_set>

#include "analysis/drift/lineage.h"

namespace cognate::drift {

enum class Change : std::uint8_t {
  None,
  OfLanguage,  // a type, a cast, a pointer or `==` for `===`, which only copies in the same
               // language share
  OfLogic,
};

class Behaviour {
 public:
  // Notes which functions, classes, fields and constants the change renames.
  explicit Behaviour(std::span<const Versions> files);

  Change change_in(const workspace::FunctionRef& before, const workspace::FunctionRef& after) const;

 private:
  std::unordered_set<std::uint64_t> dropped_names_;
  std::unordered_set<std::uint64_t> added_names_;
};

// Whether two operators that the unified tree takes for one are written differently, as `/` and
// `//` are, or `==` and `.equals`.
bool is_respelled(const syntax::Tree& before, syntax::NodeId one, const syntax::Tree& after,
                  syntax::NodeId other);

}  // namespace cognate::drift
