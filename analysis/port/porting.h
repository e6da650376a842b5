// Carries a change over to a copy or a twin that lacks it: all of the change, or none. A copy gets
// the very same tokens. A twin gets code that means the same, as its own author would write it.
#pragma once

#include <optional>
#include <string>

#include "analysis/workspace/edit.h"

namespace cognate::port {

struct Change {
  workspace::FunctionRef before;
  workspace::FunctionRef after;
};

struct Ported {
  workspace::Edits edits;                        // of the target's file; none if it is left
  std::optional<workspace::FunctionRef> result;  // the target with the edits made
  std::string reason;                            // why it is left

  explicit operator bool() const { return !edits.empty(); }
};

// Parses the target's file once.
Ported port_change(const Change& change, const workspace::FunctionRef& target);

// Whether the target is closer to the later version than to the earlier one.
bool has_change(const Change& change, const workspace::FunctionRef& target);

// The target's lines with as much of the change as can be written. Each gap holds the original's
// code between `<<?` and `?>>`. Empty if there is nothing to show.
std::string draft_change(const Change& change, const workspace::FunctionRef& target);

// The same for a function that the file lacks. Throws Error if the file has no function to learn
// from.
std::string draft_function(const workspace::FunctionRef& function, const workspace::FilePtr& file);

}  // namespace cognate::port
