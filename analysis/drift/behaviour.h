// Whether a new version of a function does something else. Its tokens decide that; the unified tree
// only tells whether the change would mean anything in another language. Comments, formatting, the
// names of its variables, refactoring, and following a rename of what it uses, change nothing.
#pragma once

#include <span>
#include <unordered_set>

#include "analysis/drift/lineage.h"

namespace cognate::drift {

enum class Change : std::uint8_t {
  None,
  OfWording,   // of a message
  OfLanguage,  // such as a type, a cast, a decorator or `==` for `===`, which only copies share
  OfLogic,
};

class Behaviour {
 public:
  // Notes which functions, classes, fields and constants the change renames.
  explicit Behaviour(std::span<const Versions> files);

  Change change_in(const workspace::FunctionRef& before, const workspace::FunctionRef& after) const;

 private:
  bool is_rename(std::uint64_t old_name, std::uint64_t new_name) const;
  Change change_in_behaviour(const workspace::FunctionRef& before,
                             const workspace::FunctionRef& after) const;
  Change change_in_tree(const workspace::FunctionRef& before,
                        const workspace::FunctionRef& after) const;
  bool has_same_tokens(const workspace::FunctionRef& before,
                       const workspace::FunctionRef& after) const;

  std::vector<Versions> files_;
  std::unordered_set<std::uint64_t> dropped_names_;
  std::unordered_set<std::uint64_t> added_names_;
};

}  // namespace cognate::drift
