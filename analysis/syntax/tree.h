// The unified tree: one shape for all languages, as flat arrays in pre-order, so that a subtree
// is a range of nodes and nothing needs recursion. Comments, imports, modifiers and wrappers are
// left out, and common idioms are folded: `this.x` is `x`, `len(x)` is `x.size()`, `i++` is
// `i += 1`, and a counting loop is a for-each over a range.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/syntax/language.h"
#include "analysis/syntax/source.h"

namespace cognate::syntax {

// Raise this when the same source gives another tree; weights and baselines record it.
inline constexpr int kTreeVersion = 1;

// Weights and baselines hold the numbers of kinds and roles, so a new one goes last.
// Beside each kind: its value in quotes, then its children by role or kind.
enum class Kind : std::uint8_t {
  Unit,         // statements
  Class,        // "name", base Types, members
  Function,     // "name", Parameters, result Type?, Body?
  Lambda,       // Parameters, result Type?, Body
  Parameter,    // Declared, Type?, default Value?
  Block,        // statements
  If,           // Condition, Body, Else? (a Block or an If)
  Loop,         // "do" or "", Init*, Condition?, Step*, Body
  ForEach,      // "keys" or "", Declared, Value, Body
  Range,        // "<", "<=", ">" or ">=", start, limit, Step?
  Switch,       // Value?, Cases
  Case,         // Condition*, statements
  Try,          // Init*, Body, Catches, Finally?
  Catch,        // Declared?, Type*, Body
  Finally,      // Body
  Return,       // value?
  Jump,         // "break", "continue", "goto" or "fallthrough"
  Throw,        // value?
  Declare,      // Declared, Type?
  Assign,       // "=", "+=" and so on, Declared or Target, Type?, Value
  Binary,       // "operator", operands
  Unary,        // "operator", operand; also "await", "yield", "defer", "delete"
  Conditional,  // Condition, Body, Else
  Call,         // "name", Receiver?, Callee? (when it has no name), arguments
  New,          // "type", arguments
  Member,       // "name", Receiver
  Index,        // Receiver, indices
  Cast,         // Type, operand
  List,         // elements of an array, tuple, set or map
  Pair,         // key, value
  Type,         // "its text, without spaces"
  Name,         // "name" of a field, global, constant or class
  Local,        // "name" of a parameter or local variable
  Self,         //
  Number,       // "its value", however it was written
  String,       // "its text, without quotes", interpolated values
  Boolean,      // "true" or "false"
  Null,         //
  Other,        // "the grammar's name for it", children
  Error,        // what could be parsed inside a syntax error
};

// What a node is to its parent.
enum class Role : std::uint8_t {
  None,
  Declared,  // introduces the names in it
  Target,
  Value,
  Condition,
  Body,  // always a Block, except under a Conditional
  Else,
  Init,
  Step,
  Receiver,
  Callee,
};

inline constexpr std::size_t kKindCount = static_cast<std::size_t>(Kind::Error) + 1;
inline constexpr std::size_t kRoleCount = static_cast<std::size_t>(Role::Callee) + 1;

constexpr bool is_callable(Kind kind) { return kind == Kind::Function || kind == Kind::Lambda; }
constexpr bool is_expression(Kind kind) {
  return (kind > Kind::Assign && kind <= Kind::Error) || kind == Kind::Lambda;
}

std::string_view kind_name(Kind kind);
std::string_view role_name(Role role);

using NodeId = std::uint32_t;
inline constexpr std::uint32_t kNone = UINT32_MAX;

struct Node {
  Kind kind = Kind::Other;
  Role role = Role::None;
  // Which variable a Local, a nested Function or a Call of either refers to: from 1, in order of
  // declaration within the outermost function. Otherwise 0.
  std::uint16_t binding = 0;
  std::uint32_t symbol = 0;  // its value, as an index into Tree::symbols
  std::uint32_t size = 1;    // nodes in its subtree, itself included
  Span span;
};

// One distinct value; symbol 0 is the empty text.
struct Symbol {
  Span text;  // within Tree::symbol_text
  std::uint64_t hash = 0;
};

// A named function with a body.
struct Function {
  NodeId node = 0;
  std::uint32_t owner = 0;       // symbol of its class or receiver type; 0 if it has none
  std::uint32_t parent = kNone;  // the function that it is nested in
  Span name;
  bool constructor = false;
  bool has_error = false;
};

struct Tree {
  class Children;

  Language language{};
  Dialect dialect;  // to parse it again with
  Source source;
  std::vector<Node> nodes;  // nodes[0] is the Unit
  std::vector<Symbol> symbols;
  std::string symbol_text;
  std::vector<Function> functions;  // in pre-order
  std::vector<Span> comments;       // docstrings too, in source order

  const Node& operator[](NodeId id) const { return nodes[id]; }
  // One past the last node of the subtree.
  NodeId end_of(NodeId id) const { return id + nodes[id].size; }
  Children children(NodeId id) const;
  // The first child in that role, or kNone.
  NodeId child(NodeId id, Role role) const;

  std::string_view text_of_symbol(std::uint32_t symbol) const {
    const Span text = symbols[symbol].text;
    return std::string_view(symbol_text).substr(text.begin, text.end - text.begin);
  }
  std::string_view value(NodeId id) const { return text_of_symbol(nodes[id].symbol); }
  std::uint64_t value_hash(NodeId id) const { return symbols[nodes[id].symbol].hash; }

  // The index of the innermost function that covers the line, or kNone.
  std::uint32_t function_at_line(std::uint32_t line) const;
  std::uint32_t outermost_function_at_line(std::uint32_t line) const;
  // A hash of what a subtree does. Comments, formatting, the names of locals and a function's own
  // name do not count.
  std::uint64_t fingerprint(NodeId id) const;
  // Its Error nodes, and its functions that have one.
  std::size_t count_errors() const;
  // The subtree as an s-expression, for tests and debugging.
  std::string dump(NodeId id) const;
};

class Tree::Children {
 public:
  struct Iterator {
    const Tree* tree;
    NodeId id;

    NodeId operator*() const { return id; }
    Iterator& operator++() {
      id = tree->end_of(id);
      return *this;
    }
    bool operator==(const Iterator&) const = default;
  };

  Children(const Tree& tree, NodeId parent) : tree_(&tree), parent_(parent) {}
  Iterator begin() const { return {tree_, parent_ + 1}; }
  Iterator end() const { return {tree_, tree_->end_of(parent_)}; }

 private:
  const Tree* tree_;
  NodeId parent_;
};

inline Tree::Children Tree::children(NodeId id) const { return {*this, id}; }

}  // namespace cognate::syntax
