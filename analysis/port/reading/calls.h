// The arguments of a call and the parameters of a function, with their labels.
#pragma once

#include <optional>
#include <vector>

#include "analysis/port/reading/definition.h"

namespace cognate::port {

struct Argument {
  NodeId value = 0;
  std::string_view label;
  Span span;  // with its label and its brackets
};

std::vector<Argument> arguments_of(const Definition& code, NodeId call);

struct Parameter {
  NodeId node = 0;
  std::string_view name;
  std::string_view label;  // if callers must write one
  bool is_optional = false;
  bool is_variadic = false;
};

std::vector<Parameter> parameters_of(const syntax::Tree& tree, NodeId function);
bool accepts(const std::vector<Parameter>& parameters, std::size_t arguments);

// What is between the round brackets that open at or after the offset.
std::optional<Span> brackets_after(const syntax::Source& source, std::uint32_t offset);

// A statement that only stops the function if something does not hold.
struct Guard {
  NodeId test = 0;
  bool must_hold = false;  // as in an assertion, and unlike in an `if`
  NodeId action = 0;       // the assertion itself, or the `throw`
};

std::optional<Guard> guard_at(const Definition& code, NodeId statement);

}  // namespace cognate::port
