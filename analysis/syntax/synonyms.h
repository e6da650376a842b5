// A language's file in synonyms/, resolved against its grammar. synonyms/README.md describes the
// format. A node type or field that the grammar lacks is an error.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analysis/syntax/characters.h"
#include "analysis/syntax/traits.h"
#include "analysis/syntax/tree.h"

namespace cognate::syntax {

// What becomes of a grammar node, when it does not become one node of a unified kind.
enum class Shape : std::uint8_t {
  Node,
  Drop,
  Comment,
  Splice,         // its children take its place
  Tuple,          // a List, or its only child
  Arguments,      // a List that the call around it takes apart
  Declaration,    // one Declare or Assign for each name in it
  Property,       // one Function for each accessor
  Comprehension,  // a List of its clauses, then its element
  Operator,       // its text is the operator of the node around it
  Last,           // its last child takes its place
  Infix,          // `a f b`, which is `a.f(b)`
};

// What becomes of a grammar node because of where it stands.
struct Slot {
  enum class Use : std::uint8_t { Role, Drop, Type, Name, Parameter };

  Use use = Use::Role;
  Role role = Role::None;
};

// What a grammar node is to documentation.
enum class Declares : std::uint8_t { Nothing, Function, Class, Owner, Wrapper, Attribute };

struct Rule {
  Shape shape = Shape::Node;
  Kind kind = Kind::Other;
  std::string value;  // empty if it comes from the source
  bool beyond_c = false;
  Declares declares = Declares::Nothing;
  std::optional<Slot> slot;
  std::map<std::uint16_t, Slot> child_slots;  // by field; 0 for children in no field
  std::map<std::uint16_t, Slot> slots_after;  // by the symbol of the child before; 0 for the first
  std::vector<Rule> variants;  // what it becomes instead if it has a child of their `marker`
  std::uint16_t marker = 0;
};

// Valid code that the grammar misreads, and what to show the grammar in its place.
struct Respelling {
  std::string_view find;              // a regular expression
  std::vector<std::string_view> put;  // for each of its groups
  bool always = false;                // also in a text without errors
};

struct Synonyms : Traits {
  using Table = std::unordered_map<std::string_view, std::string_view>;

  const TSLanguage* grammar = nullptr;
  std::vector<Rule> rules;                       // by grammar symbol
  std::vector<std::optional<Slot>> field_slots;  // by field

  Table operators;
  Table calls;
  Table properties;
  Table spellings;  // how this language writes a shared operator or constant
  std::unordered_map<std::string_view, Rule> words;  // keywords that the grammar takes for names
  std::unordered_map<std::string_view, int> precedence;  // only where the grammar gets it wrong
  std::vector<Respelling> respellings;

  // What a patch may write besides the names in the user's code.
  struct Library {
    using Words = std::vector<std::string_view>;
    Words keywords;
    Words globals;
    Words members;
    std::vector<Words> alike;  // each of these is easily written for another of its group
  } library;

  // "Foo" for Go's "NewFoo"; otherwise empty.
  std::string_view constructed_by(std::string_view function) const {
    if (constructor_prefix.empty() || !function.starts_with(constructor_prefix)) return {};
    const std::string_view type = function.substr(constructor_prefix.size());
    return !type.empty() && is_upper(type[0]) ? type : std::string_view();
  }
};

// Loaded on first use, from any thread.
const Synonyms& synonyms_for(Dialect dialect);

// The table's entry for `word`, or `word` itself.
inline std::string_view unified(const Synonyms::Table& table, std::string_view word) {
  const auto found = table.find(word);
  return found == table.end() ? word : found->second;
}

}  // namespace cognate::syntax
