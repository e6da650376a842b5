// Whether a new version of a function does something else. Comments, formatting, the names of its
// variables, and following a rename of what it uses, change nothing.
#pragma once

#include <span>
#include <unordered_set>

#include "analysis/drift/lineage.h"

namespace cognate::drift {

enum class Change : std::uint8_t {
  None,
  OfLanguage,  // a type, a cast or a pointer, which only copies in the same language share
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

}  // namespace cognate::drift
