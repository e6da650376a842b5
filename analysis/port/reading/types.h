// What one file tells of an expression's type, as far as arithmetic, truth and equality care.
#pragma once

#include <string>

#include "analysis/port/reading/definition.h"

namespace cognate::port {

// A `Number` may be whole or real, as in a language that has one type for both.
enum class Sort : std::uint8_t {
  Unknown,
  Truth,
  Whole,
  Real,
  Number,
  Text,
  Character,
  Null,
  Other
};

struct Type {
  static constexpr int kUnbounded = 1000;

  Sort sort = Sort::Unknown;
  std::string name;  // as the language writes it; empty for a literal
  int bits = 0;      // 0 for a literal, which takes the width of its neighbour
  bool is_unsigned = false;
  bool is_natural = false;  // never below 0

  bool is_known() const { return sort != Sort::Unknown; }
  bool is_number() const {
    return sort == Sort::Whole || sort == Sort::Real || sort == Sort::Number;
  }
  bool is_literal() const { return is_number() && bits == 0; }
};

Type type_named(std::string_view name, const Phrasebook& phrases);
Type type_of(const Definition& code, NodeId id);
// Of the name that a parameter, variable, field or constant declares, anywhere in the file.
Type declared_type(const syntax::Tree& tree, NodeId name);
Type result_type(const syntax::Tree& tree, NodeId function);
Type size_type(const Phrasebook& phrases);
Type element_type(const Type& list, const Phrasebook& phrases);
Type type_of_operation(std::string_view sign, const Type& left, const Type& right);

// The functions of real numbers that every language has, under these names.
inline constexpr std::string_view kRealFunctions =
    "sqrt sin cos tan asin acos atan atan2 exp log10";

}  // namespace cognate::port
