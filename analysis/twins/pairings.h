// What the settings say of twins: pairs to pin, pairs to refuse, and code that is not to be ported.
// Each is named as `PATH` or `PATH#Class.name`. A name that its file no longer has is sought in the
// other files of that language, so it survives a move.
#pragma once

#include <string>
#include <vector>

#include "analysis/twins/twins.h"
#include "analysis/workspace/settings.h"

namespace cognate::clones {

class Pairings {
 public:
  Pairings() = default;
  Pairings(const workspace::Settings& settings, const workspace::Files& files);

  // Any version of a file may be asked about.
  bool is_not_ported(const workspace::FunctionRef& definition) const;
  bool refuses(const workspace::FunctionRef& one, const workspace::FunctionRef& other) const;
  // A pinned twin takes the place of the others in its language.
  void apply(const workspace::FunctionRef& definition, std::vector<Match>& twins) const;
  void apply(PortComparison& ports) const;

  // The names that match nothing.
  const std::vector<workspace::Selector>& unknown() const { return unknown_; }

 private:
  struct Selection {
    workspace::Selector selector;
    std::vector<workspace::FunctionRef> members;

    bool holds(const workspace::FunctionRef& definition) const;
  };
  using Pair = std::vector<Selection>;  // the first against each of the others

  Selection select(const workspace::Selector& selector, const workspace::Files& files);

  std::vector<Pair> pinned_;
  std::vector<Pair> refused_;
  std::vector<Selection> not_ported_;
  std::vector<workspace::Selector> unknown_;
};

}  // namespace cognate::clones
