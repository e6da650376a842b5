// Functions and classes as a reader sees them declared. The unified tree leaves out what has no
// body, and the decorators, type parameters and spellings that documentation must get right.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/syntax/tree.h"

namespace cognate::syntax {

struct Parameter {
  std::string name;    // empty if it has none, or is a pattern
  std::string type;    // as written, on one line
  std::string spread;  // "*", "**" or "..." if it takes any number of arguments
  Span span;           // with its type and default value
};

struct Declaration {
  bool is_class = false;
  bool has_body = false;
  bool is_local = false;   // lies within a named function
  bool has_error = false;  // in its parameters
  std::string name;
  std::string owner;             // the class around it, or before its name
  std::uint32_t parent = kNone;  // the declaration of the class around it
  Span span;                     // from its first decorator, template header or `export`
  Span name_span;
  std::uint32_t header_end = 0;       // after the last token before its body
  std::vector<Parameter> parameters;  // without `self`
  std::vector<std::string> type_parameters;
  std::string result;  // empty if no type is written
  std::vector<std::string> throws;
};

// Both in source order.
struct Declarations {
  std::vector<Declaration> found;
  std::vector<Span> comments;  // without docstrings, but with those in what the unified tree drops
};

// Parses `text` anew, and throws Error where `parse` would.
Declarations declarations_in(const std::string& text, Dialect dialect);

}  // namespace cognate::syntax
