// What a function returns, reads, changes and throws, from its own body: not from the functions
// nested in it or called by it. Every phrase here is true by construction.
#pragma once

#include <string>
#include <vector>

#include "analysis/comments/describing/description.h"
#include "analysis/comments/reading/outline.h"

namespace cognate::comments {

struct Facts {
  const syntax::Tree* tree = nullptr;  // of the body; null if there is none to read
  bool has_result = false;
  bool yields = false;
  bool is_empty = false;
  bool repeats = false;  // has a loop, or calls itself
  syntax::NodeId only_statement = syntax::kNone;
  std::vector<syntax::NodeId> returned;
  std::vector<std::string> changed;  // fields, each once
  int field_uses = 0;
  int own_calls = 0;
  int foreign_calls = 0;  // on parameters, locals and other classes

  std::string early_exit;  // "Returns `0` if `n` is negative."
  std::string delegate;    // the one function that it passes its work to
  std::vector<Entry> thrown;

  bool only(syntax::Kind kind) const {
    return only_statement != syntax::kNone && (*tree)[only_statement].kind == kind;
  }
  // The value of a function that does nothing but return it, or kNone.
  syntax::NodeId expression() const {
    return only(syntax::Kind::Return) && returned.size() == 1 ? returned[0] : syntax::kNone;
  }
  // The name in every `return`, if there is just one and it is of that kind.
  std::string returned_name(syntax::Kind kind) const;
};

// By its declared result.
bool never_returns(const Subject& function);

// `definition` may be null.
Facts facts_of(const Subject& function, const Subject* definition);

// The node's source between backticks, or nothing if it is long or unfit for a comment.
std::string quotation(const syntax::Tree& tree, syntax::NodeId node);

}  // namespace cognate::comments
