// Drift: a change that reached one function, but not its twins or its copies. Relatives are found
// on the code as it was before the change. One that made the same change, or that already does what
// the new version does, is not stale.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "analysis/clones/copies/copies.h"
#include "analysis/drift/intended.h"
#include "analysis/drift/lineage.h"
#include "analysis/twins/pairings.h"
#include "analysis/twins/twins.h"

namespace cognate::drift {

struct Stale {
  workspace::FunctionRef function;  // as it is now
  syntax::Span matching;            // the code that corresponds to the first change
  double score = 0;                 // how surely it is a twin or a copy
  bool changed_differently = false;

  std::uint32_t line() const { return function.tree().source.line_of(matching.begin); }
};

struct Drift {
  workspace::FunctionRef before;
  workspace::FunctionRef after;
  std::vector<syntax::Span> removed;  // the code of `before` that changed or went
  std::vector<syntax::Span> added;    // the code of `after` that changed or came
  syntax::Span place;                 // in `after`: the first changed statement or line
  std::vector<Stale> stale;           // in path order
};

// Worth knowing, but no reason to fail a gate.
struct Note {
  enum class Kind : std::uint8_t {
    Reworded,
    Unshared,
    Added,
    Deleted,
    NotReference,
    Later,
    Waived,
    Sibling
  };

  Kind kind = Kind::Reworded;
  workspace::FunctionRef changed;
  std::vector<workspace::FunctionRef> others;
  std::optional<Drift> drift;  // if it is of the present change
  std::string reason;          // that someone gave

  static Note of(Kind kind, Drift drift, std::string reason = {});
};

// What the indexes said about a file before its change. That stays true while the user types on.
struct Lookup {
  workspace::FilePtr file;
  std::vector<syntax::Span> spans;  // of the code whose copies were sought
  clones::SharedGroups copies;
  std::vector<std::uint32_t> functions;  // those whose twins were sought
  std::vector<clones::TwinsOfFunction> twins;
};

struct Relatives {
  // Built on any version of the workspace, best on that before the change. Either may be null.
  const clones::TwinIndex* twins = nullptr;
  const clones::CopyIndex* copies = nullptr;
  // Both versions of an indexed file that is not among the changed ones. If empty, those files are
  // as they were indexed.
  std::function<Versions(const workspace::FilePtr& indexed)> versions_of;
  const Intended* intended = nullptr;
  // If given, it is reused where it fits, and updated. It must come from the same indexes.
  Lookup* latest = nullptr;
  // Passes over a function that has gained a syntax error, which is otherwise judged on its tokens.
  bool is_typing = false;
  const clones::Pairings* pairings = nullptr;
  std::vector<Note>* notes = nullptr;  // gains those on messages and unshared code, if given
};

// The code whose behaviour changed, as it is now. This needs no index.
std::vector<workspace::FunctionRef> edited_units(std::span<const Versions> changed);

// In the order of `changed`. The work grows with the changed files, not with the workspace.
std::vector<Drift> find_drift(std::span<const Versions> changed, const Relatives& relatives,
                              const Context& context);

}  // namespace cognate::drift
