// One function or constant, with each token given to the innermost node that holds it. Two nodes
// are equal here only if they are written alike, but for words such as `this` and `const`, so
// nothing that the tree folds away is missed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/port/reading/codebase.h"
#include "analysis/port/reading/namesakes.h"
#include "analysis/port/reading/phrasebook.h"
#include "analysis/syntax/traits.h"
#include "analysis/workspace/file.h"

namespace cognate::port {

using syntax::Kind;
using syntax::kNone;
using syntax::NodeId;
using syntax::Role;
using syntax::Span;
using Nodes = std::vector<NodeId>;

inline constexpr std::string_view kComparisons = "< <= > >= == !=";

class Definition {
 public:
  struct Setting {
    const Codebase* codebase = nullptr;  // must outlive it
    // Then a last statement is only that, though its language would return its value.
    bool has_no_result = false;
  };

  explicit Definition(workspace::FunctionRef function) : Definition(std::move(function), {}) {}
  Definition(workspace::FunctionRef function, Setting setting);

  const workspace::FunctionRef& ref() const { return ref_; }
  const Setting& setting() const { return setting_; }
  const syntax::Tree& tree() const { return ref_.tree(); }
  const syntax::Source& source() const { return tree().source; }
  const syntax::Traits& traits() const { return syntax::traits_of(tree().language); }
  const Phrasebook& phrases() const { return phrasebook_of(tree().language); }
  NodeId root() const { return root_; }
  NodeId end() const { return tree().end_of(root_); }

  // These throw std::out_of_range for kNone, as code of an unforeseen shape may lack a part.
  const syntax::Node& node(NodeId id) const { return tree().nodes.at(id); }
  Kind kind(NodeId id) const { return node(id).kind; }
  Role role(NodeId id) const { return node(id).role; }
  Span span(NodeId id) const { return kind(id) == Kind::Block ? block_span(id) : node(id).span; }
  std::uint32_t size(NodeId id) const { return node(id).size; }
  std::string_view value(NodeId id) const { return tree().text_of_symbol(node(id).symbol); }
  std::string_view text(NodeId id) const { return source().text(span(id)); }
  // The start of its text, for a message.
  std::string quoted(NodeId id) const;
  // Of a view into the source.
  Span span_of(std::string_view word) const;

  // The root is its own parent.
  NodeId parent(NodeId id) const { return facts_.at(id - root_).parent; }
  NodeId child(NodeId id, Role role) const { return size(id) > 1 ? tree().child(id, role) : kNone; }
  NodeId type_child(NodeId id) const;
  bool holds(NodeId outer, NodeId inner) const {
    return outer <= inner && inner - outer < size(outer);
  }
  // The nearest above it of one of these kinds, or else the root.
  NodeId enclosing(NodeId id, std::initializer_list<Kind> kinds) const;
  // Those of a subtree that are of this kind.
  Nodes all(Kind kind, NodeId root) const;
  Nodes children(NodeId id) const;
  // The values that any port would have: no types, bodies, labels or qualifiers. The operands of
  // `floor(a / b)` are `a` and `b`.
  Nodes operands(NodeId id) const;
  // Of a block, a case or a switch, as any port would have them: no declaration without a value,
  // and no `break` at a case's end.
  Nodes statements(NodeId list) const;
  // Itself, the one that it is part of, or the root.
  NodeId statement_of(NodeId id) const;

  // A class or a module, before the name of something in it.
  bool is_qualifier(NodeId id) const;
  // The object before a member or a call, or kNone.
  NodeId receiver(NodeId id) const;
  // Casts, `&`, `*` and `await` are wrappers.
  bool is_wrapper(NodeId id) const;
  NodeId unwrapped(NodeId id) const;
  NodeId with_wrappers(NodeId id) const;
  // The division in `floor(a / b)`, or else the node itself.
  NodeId unrounded(NodeId id) const;

  bool is_statement(NodeId id) const;
  bool is_bracketed(NodeId id) const;
  bool is_operation(NodeId id, std::string_view signs) const;
  // A result without the word `return`.
  bool is_implied(NodeId id) const;
  // Whether its text says the opposite of its node, as after `unless` or `guard`.
  bool is_inverted(NodeId id) const;
  // Whether control never reaches the statement after it.
  bool exits(NodeId statement) const;
  // Where a variable of this function is declared: its name there, or kNone.
  NodeId declaration_of(NodeId local) const;
  bool is_written_again(NodeId name) const;
  bool mentions(std::string_view word) const;

  // Its tokens that are in no child, without brackets and separators.
  const std::vector<std::string_view>& own_words(NodeId id) const {
    return facts_.at(id - root_).words;
  }
  bool has_word(NodeId id, std::string_view words) const;
  // The token that is the name of a call, a member or the like; empty if there is none.
  std::string_view name_word(NodeId id) const;
  // Of its kind, value and own words; and of those with all below it.
  std::uint64_t shape(NodeId id) const { return facts_.at(id - root_).shape; }
  std::uint64_t hash(NodeId id) const { return facts_.at(id - root_).hash; }

 private:
  struct Facts {
    NodeId parent = 0;
    std::vector<std::string_view> words;
    std::uint64_t shape = 0;
    std::uint64_t hash = 0;
  };

  bool is_hidden(NodeId id) const;
  Span block_span(NodeId id) const;

  workspace::FunctionRef ref_;
  Setting setting_;
  NodeId root_;
  std::vector<Facts> facts_;
  std::vector<Span> imports_;
};

Nodes children_of(const syntax::Tree& tree, NodeId id);
// A string or a pattern.
bool is_text(const Definition& code, NodeId id);
// A name, a member, a call or a construction.
bool is_reference(Kind kind);
inline bool is_loop(Kind kind) { return kind == Kind::Loop || kind == Kind::ForEach; }
// Whether it returns no value, as far as it says so.
bool has_no_result(const workspace::FunctionRef& function);

}  // namespace cognate::port
