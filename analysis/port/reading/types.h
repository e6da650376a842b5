// What a port's declarations tell of an expression's type, as far as arithmetic, truth, equality
// and the library's names care.
#pragma once

#include <optional>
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
  Array,
  List,
  Set,
  Map,
  Other
};

struct Type {
  static constexpr int kUnbounded = 1000;

  Sort sort = Sort::Unknown;
  std::string name;  // as the language writes it; empty for a literal
  int bits = 0;      // 0 for a literal, which takes the width of its neighbour
  bool is_unsigned = false;
  bool is_natural = false;   // never below 0
  bool is_small = false;     // natural, and fits in 31 bits
  bool is_nullable = false;  // its declaration says so

  bool is_known() const { return sort != Sort::Unknown; }
  bool is_number() const {
    return sort == Sort::Whole || sort == Sort::Real || sort == Sort::Number;
  }
  bool is_literal() const { return is_number() && bits == 0; }
  bool is_collection() const { return sort >= Sort::Array && sort <= Sort::Map; }
  bool is_pointer() const { return name.ends_with('*'); }
  // A class's own name, without its package, its arguments or a pointer.
  std::string_view class_name() const;
};

// As the keys of a phrasebook have it; empty if they have none.
std::string_view sort_name(Sort sort);

Type type_named(std::string_view name, const Phrasebook& phrases);
Type type_of(const Definition& code, NodeId id);
// Where the type of a declared name is written, if it is.
std::optional<Span> type_span(const syntax::Tree& tree, NodeId name);
// Of the name that a parameter, variable, field or constant declares, anywhere in the file.
Type declared_type(const syntax::Tree& tree, NodeId name);
Type result_type(const syntax::Tree& tree, NodeId function);
// Of its value or its result.
Type type_of(const Symbol& symbol);
Type size_type(const Phrasebook& phrases);
Type element_type(const Type& list, const Phrasebook& phrases);
Type type_of_operation(std::string_view sign, const Type& left, const Type& right);

// What a reference stands for in its own port, likeliest first; more than one means overloads.
std::vector<Symbol> symbols_for(const Definition& code, NodeId reference);

// The functions of real numbers that every language has, under these names.
inline constexpr std::string_view kRealFunctions =
    "sqrt cbrt sin cos tan asin acos atan atan2 sinh cosh tanh exp log log2 log10 hypot pow";

}  // namespace cognate::port
