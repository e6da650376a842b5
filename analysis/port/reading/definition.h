// One function or constant, with each token given to the innermost node that holds it. Two nodes
// are equal here only if they are written alike, so nothing that the tree folds away is missed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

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

class Definition {
 public:
  explicit Definition(workspace::FunctionRef function);

  const workspace::FunctionRef& ref() const { return ref_; }
  const syntax::Tree& tree() const { return ref_.tree(); }
  const syntax::Source& source() const { return tree().source; }
  const syntax::Traits& traits() const { return syntax::traits_of(tree().language); }
  const Phrasebook& phrases() const { return phrasebook_of(tree().language); }
  NodeId root() const { return root_; }
  NodeId end() const { return tree().end_of(root_); }

  Kind kind(NodeId id) const { return tree()[id].kind; }
  Role role(NodeId id) const { return tree()[id].role; }
  Span span(NodeId id) const { return tree()[id].span; }
  std::string_view value(NodeId id) const { return tree().value(id); }
  std::string_view text(NodeId id) const { return source().text(span(id)); }
  // The start of its text, for a message.
  std::string quoted(NodeId id) const;

  // The root is its own parent.
  NodeId parent(NodeId id) const { return facts_[id - root_].parent; }
  bool holds(NodeId outer, NodeId inner) const {
    return outer <= inner && inner < tree().end_of(outer);
  }
  Nodes children(NodeId id) const;
  // The children that any port would have: no types, bodies, or classes that only qualify a name.
  Nodes operands(NodeId id) const;
  // Casts, `&`, `*` and `await` are wrappers.
  bool is_wrapper(NodeId id) const;
  NodeId unwrapped(NodeId id) const;
  NodeId with_wrappers(NodeId id) const;

  bool is_statement(NodeId id) const;
  bool is_bracketed(NodeId id) const;
  bool is_operation(NodeId id, std::string_view signs) const;
  // Where a variable of this function is declared: its name there, or kNone.
  NodeId declaration_of(NodeId local) const;
  bool mentions(std::string_view word) const;

  // Its tokens that are in no child, without brackets and separators.
  const std::vector<std::string_view>& own_words(NodeId id) const {
    return facts_[id - root_].words;
  }
  // Of its kind, value and own words; and of those with all below it.
  std::uint64_t shape(NodeId id) const { return facts_[id - root_].shape; }
  std::uint64_t hash(NodeId id) const { return facts_[id - root_].hash; }

 private:
  struct Facts {
    NodeId parent = 0;
    std::vector<std::string_view> words;
    std::uint64_t shape = 0;
    std::uint64_t hash = 0;
  };

  workspace::FunctionRef ref_;
  NodeId root_;
  std::vector<Facts> facts_;
};

Nodes children_of(const syntax::Tree& tree, NodeId id);
// A string or a pattern.
bool is_text(const Definition& code, NodeId id);
bool is_capitals(std::string_view name);

}  // namespace cognate::port
