// What an operator must be written as to mean the same in a twin. Languages disagree on division,
// remainders, shifts, the width and sign of integers, truth and equality. Any doubt declines.
#pragma once

#include <span>
#include <string>

#include "analysis/port/reading/types.h"

namespace cognate::port {

// One value, as each side types it. Either may know what the other leaves unsaid.
struct Operand {
  Type original;
  Type twin;
  double literal = 0;  // its magnitude, if it is a number

  Sort sort() const;
  bool is_number() const { return original.is_number() || twin.is_number(); }
  bool is_natural() const { return original.is_natural || twin.is_natural; }
};

struct Operation {
  std::string_view sign;     // the shared one, without the `=` of an update
  std::string_view written;  // as the original has it
  Operand left;
  Operand right;
  bool compares_as_before = false;  // the twin already compares these two
  bool has_named_constant = false;
  bool is_tested_against_zero = false;  // all remainders agree on that
};

// The key of the twin's template.
std::string form_of(const Operation& operation, const Phrasebook& original, const Phrasebook& twin);

// Declines unless a value can stand where one of that type is wanted.
void check_fit(const Operand& value, const Type& wanted, const Definition& twin);

// Declines unless the twin's number at `place` can grow from one magnitude to the other.
void check_new_number(double was, double is, const Definition& twin, NodeId place);

}  // namespace cognate::port
