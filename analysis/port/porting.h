// Carries a change over to a copy or a twin that lacks it: all of the change, or none. A copy gets
// the very same tokens. A twin gets code that means the same, as its own author would write it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/workspace/edit.h"

namespace cognate::port {

struct Change {
  workspace::FunctionRef before;
  workspace::FunctionRef after;
};

struct FileEdits {
  workspace::FilePtr file;
  workspace::Edits edits;
};

// What new code uses, and another ported change must bring: a function with this name or this many
// parameters, or a field's first value.
struct Need {
  std::string name;
  std::optional<std::size_t> arguments;
  bool is_field = false;
};

struct Ported {
  Change change;
  workspace::FunctionRef target;
  workspace::Edits edits;                        // of the target's file; none if it is left
  std::vector<FileEdits> elsewhere;              // of the headers that declare it
  std::optional<workspace::FunctionRef> result;  // the target with the edits made
  std::vector<Need> needs;
  bool breaks_callers = false;
  std::string reason;  // why it is left

  explicit operator bool() const { return !edits.empty(); }
  void leave(std::string why);
  // Its own file first; none if it is left.
  std::vector<FileEdits> all_edits() const;
};

// `files` are those of both ports as they are now, for their names and idioms. Parses the target's
// file once. The result may rest on other changes: see `settle`.
Ported port_change(const Change& change, const workspace::FunctionRef& target,
                   const workspace::Files& files = {});

// The same with someone else's text for all of the target. It must parse, keep to its scope, and be
// nearer to the change than the target was; its meaning is not checked.
Ported port_as_proposed(const Change& change, const workspace::FunctionRef& target,
                        std::string_view text);

// Whether the target is closer to the later version than to the earlier one.
bool has_change(const Change& change, const workspace::FunctionRef& target);

// The target's lines with as much of the change as can be written. Each gap holds the original's
// code between `<<?` and `?>>`. Empty if there is nothing to show.
std::string draft_change(const Change& change, const workspace::FunctionRef& target,
                         const workspace::Files& files = {});

// The same for a function that the file lacks. Throws Error if the file has no function to learn
// from.
std::string draft_function(const workspace::FunctionRef& function, const workspace::FilePtr& file,
                           const workspace::Files& files = {});

}  // namespace cognate::port
