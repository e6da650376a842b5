// A function or a run of statements, as something to underline or jump to.
#pragma once

#include <optional>
#include <string>

#include "analysis/clones/group.h"

namespace cognate::engine {

struct NavigationTarget {
  workspace::FilePtr file;
  syntax::Span extent;
  syntax::Span anchor;  // what is underlined, or where a jump lands
  std::string name;
  double score = 0;

  static NavigationTarget of(const workspace::FunctionRef& function);
  static NavigationTarget of(const workspace::FunctionRef& function, syntax::Span anchor);
  static NavigationTarget of(const clones::Fragment& fragment);

  const syntax::Source& source() const { return file->tree.source; }
  // The commands name a function by its first line, which may be an annotation above its name.
  NavigationTarget as_target(double likeness) const;
  // Where the same text stands in another version of its file; repeats go by order.
  std::optional<NavigationTarget> moved_to(const workspace::FilePtr& version) const;
  // About where it is after one edit of its file, even one within it.
  NavigationTarget carried_to(const workspace::FilePtr& version) const;
};

}  // namespace cognate::engine
