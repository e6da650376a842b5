// What a function returns, reads, changes and throws, from its own body: not from the functions
// nested in it or called by it. Every phrase here is true by construction.
#pragma once

#include <string>
#include <vector>

#include "analysis/comments/describing/description.h"
#include "analysis/comments/reading/outline.h"

namespace cognate::comments {

// One that is always made, and whose exceptions nothing catches.
struct Call {
  std::string receiver;  // empty for its own object, or for none
  std::string name;
  std::vector<std::string> arguments;  // empty for all but literals and unchanged parameters
};

// A way out of a function. Its parts are source text.
struct Exit {
  enum class Kind : std::uint8_t { Return, Error, Throw };

  Kind kind = Kind::Throw;
  std::string what;       // the value, or the type that is thrown; a panic has none
  std::string condition;  // empty if it is unknown, or rests on a local variable
  bool unless = false;    // it is taken when the condition does not hold
  std::string reason;     // in words, where there is no condition: "if `open` fails"
  bool is_first = false;  // nothing has happened before it
  Call check;             // where a library's function, known by its name, is what throws
};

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

  std::string delegate;  // the one function that it passes its work to
  std::vector<Exit> exits;
  std::vector<Call> calls;
  std::vector<std::string> modified;       // parameters through which the caller's data changes
  syntax::NodeId yielded = syntax::kNone;  // the value of its only `yield`
  std::string not_found;                   // what it returns after a search that has found nothing

  bool throws(std::string_view type) const;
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

struct Function {
  const Subject& subject;
  const Subject* definition;  // may be null
  Facts facts = facts_of(subject, definition);
};

// The node's source on one line, or nothing if it is long, unfit for a comment, or only a part of
// a condition or result.
std::string source_text(const syntax::Tree& tree, syntax::NodeId node);

}  // namespace cognate::comments
