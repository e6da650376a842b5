// A language's file in synonyms/, resolved against its grammar. synonyms/README.md describes the
// format. A node type or field that the grammar lacks is an error.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "analysis/syntax/characters.h"
#include "analysis/syntax/language.h"
#include "analysis/syntax/tree.h"

struct TSLanguage;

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
};

// What becomes of a grammar node because of where it stands.
struct Slot {
  enum class Use : std::uint8_t { Role, Drop, Type, Parameter };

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
};

struct Synonyms {
  using Table = std::unordered_map<std::string_view, std::string_view>;
  using Set = std::unordered_set<std::string_view>;

  const TSLanguage* grammar = nullptr;
  std::vector<Rule> rules;                       // by grammar symbol
  std::vector<std::optional<Slot>> field_slots;  // by field

  Table operators;
  Table calls;
  Table properties;
  Table spellings;  // how this language writes a shared operator or constant
  Set receiver_first;
  Set namespaces;
  Set inferred_types;
  Set self_names;
  Set null_names;
  Set constructors;
  Set neutral_modifiers;
  Set signs;  // of more than one character
  std::string_view line_comment;
  std::string_view constructor_prefix;
  std::string_view comment_form;

  // What a patch may write besides the names in the user's code.
  struct Library {
    using Words = std::vector<std::string_view>;
    Words keywords;
    Words globals;
    Words members;
    std::vector<Words> alike;  // each of these is easily written for another of its group
  } library;

  bool imperative_comments = false;
  bool explicit_receiver = false;
  bool assignment_declares = false;
  bool capitalised_calls_construct = false;
  bool docstrings = false;
  bool hoisted_variables = false;
  bool implicit_return = false;
  bool lone_loop_variable_is_key = false;
  bool preprocessor = false;
  bool alike_quotes = false;
  bool indented_blocks = false;
  bool lifetimes = false;
  bool optional_types = false;
  bool unsigned_sizes = false;

  // "Foo" for Go's "NewFoo"; otherwise empty.
  std::string_view constructed_by(std::string_view function) const {
    if (constructor_prefix.empty() || !function.starts_with(constructor_prefix)) return {};
    const std::string_view type = function.substr(constructor_prefix.size());
    return !type.empty() && is_upper(type[0]) ? type : std::string_view();
  }
};

// The text of synonyms/NAME.toml.
std::string_view data_file(std::string_view name);

// Loaded on first use, from any thread.
const Synonyms& synonyms_for(Dialect dialect);

// The table's entry for `word`, or `word` itself.
inline std::string_view unified(const Synonyms::Table& table, std::string_view word) {
  const auto found = table.find(word);
  return found == table.end() ? word : found->second;
}

}  // namespace cognate::syntax
