// A piece of code for a twin, and the brackets that it needs where it goes.
#pragma once

#include <string>
#include <vector>

#include "analysis/port/writing/meaning.h"

namespace cognate::port {

// How tightly an expression holds together. Languages rank bit operations and `not` in different
// ways, so those count as weaker than a comparison, and take only tight operands.
enum class Binding : std::uint8_t {
  Any,
  Or,
  And,
  Loose,
  Comparison,
  Sum,
  Product,
  Prefix,
  Primary
};

struct Written {
  std::string text;
  Binding binding = Binding::Primary;
  Operand value;

  std::string within(Binding needed) const { return binding < needed ? "(" + text + ")" : text; }
};

Binding binding_of(std::string_view sign);
Binding binding_of(const Definition& code, NodeId id);
// What an expression needs, to stand in this one's place.
Binding binding_at(const Definition& code, NodeId id);
bool is_tested(const Definition& code, NodeId id);
// Puts the operands for `$0`, `$1` and so on, in brackets where an operator so tight needs them.
Written filled(std::string_view form, const std::vector<Written>& operands,
               Binding binding = Binding::Primary);
// The same for a template whose own operators say how tight it is.
Written applied(std::string_view form, const std::vector<Written>& operands, Type result);

}  // namespace cognate::port
