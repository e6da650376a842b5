#include "analysis/drift/equivalence/variables.h"

#include <map>

#include "analysis/drift/token_diff.h"
#include "analysis/syntax/traits.h"
#include "support/text.h"

namespace cognate::drift {
namespace {

using syntax::Kind;
using syntax::NodeId;
using syntax::Role;
using syntax::Tree;

void add_pattern(const Tree& tree, NodeId target, std::vector<std::uint16_t>& bindings) {
  const Kind kind = tree[target].kind;
  if (kind == Kind::Local) bindings.push_back(tree[target].binding);
  if (kind != Kind::List && kind != Kind::Pair && kind != Kind::Assign &&
      tree.value(target) != "...")
    return;
  for (const NodeId part : tree.children(target)) add_pattern(tree, part, bindings);
}

// Once for each assignment.
std::vector<std::uint16_t> assignments_in(const Tree& tree, NodeId root) {
  std::vector<std::uint16_t> bindings;
  for (NodeId id = root; id < tree.end_of(root); ++id) {
    const Kind kind = tree[id].kind;
    const bool steps =
        kind == Kind::Unary && (tree.value(id).ends_with("++") || tree.value(id).ends_with("--"));
    const bool assigns = kind == Kind::Assign || kind == Kind::ForEach || kind == Kind::Parameter;
    if ((steps || assigns) && tree[id].size > 1) add_pattern(tree, id + 1, bindings);
  }
  return bindings;
}

// Marks that the unified tree leaves out.
void read_modifiers(const workspace::FunctionRef& function, Aliasing& aliasing) {
  const Tree& tree = function.tree();
  std::multimap<std::uint64_t, std::uint16_t> by_name;
  for (NodeId id = function.node_id(); id < tree.end_of(function.node_id()); ++id) {
    if (tree[id].role == Role::Declared) by_name.emplace(tree.value_hash(id), tree[id].binding);
  }
  std::string_view opening;
  std::string_view previous;
  bool is_declared = true;
  bool is_constant = false;
  for (const syntax::Token& token : tokens_of(function)) {
    const std::string_view text = tree.source.text(token.span);
    if (token.starts_line || previous.empty() || is_one_of(previous, "; { }")) {
      opening = text;
      is_declared = true;
    }
    is_declared = is_declared && text != "=" && text != "(";
    is_constant = text == "const" || (is_constant && !is_one_of(text, "= ( ) , ; *"));
    for (auto [entry, end] = by_name.equal_range(token.key); token.is_variable && entry != end;
         ++entry) {
      if (is_constant) aliasing.constants.insert(entry->second);
      const bool is_reference = is_one_of(previous, "& ref out") && !is_constant &&
                                syntax::traits_of(tree.language).value_types;
      if (is_reference || (is_declared && is_one_of(opening, "global nonlocal static volatile")))
        aliasing.in_memory.insert(entry->second);
    }
    previous = text;
  }
}

}  // namespace

Bindings assigned_in(const Tree& tree, NodeId root) {
  const std::vector<std::uint16_t> all = assignments_in(tree, root);
  return {all.begin(), all.end()};
}

Aliasing aliasing_in(const workspace::FunctionRef& function) {
  const Tree& tree = function.tree();
  const NodeId root = function.node_id();
  Aliasing aliasing;
  read_modifiers(function, aliasing);
  std::map<std::uint16_t, int> assignments;
  for (const std::uint16_t binding : assignments_in(tree, root)) ++assignments[binding];
  std::map<std::uint16_t, NodeId> declared_at;
  NodeId closure = 0;
  for (NodeId id = root + 1; id < tree.end_of(root); ++id) {
    const syntax::Node& node = tree[id];
    if (syntax::is_callable(node.kind) && (closure == 0 || id >= tree.end_of(closure)))
      closure = id;
    const bool is_in_closure = closure != 0 && id > closure && id < tree.end_of(closure);
    if (node.binding != 0) {
      const NodeId first = declared_at.try_emplace(node.binding, id).first->second;
      if (is_in_closure && first < closure && assignments[node.binding] > 1)
        aliasing.in_memory.insert(node.binding);
    }
    if (node.kind == Kind::Try || node.kind == Kind::Other) {
      // One that is declared inside and never seen outside needs no such care.
      for (const std::uint16_t binding : assigned_in(tree, id)) {
        const auto later =
            std::span(tree.nodes).subspan(tree.end_of(id), tree.end_of(root) - tree.end_of(id));
        if (declared_at.contains(binding) || assignments[binding] > 1 ||
            std::ranges::find(later, binding, &syntax::Node::binding) != later.end())
          aliasing.in_memory.insert(binding);
      }
    }
    const bool acts_on_receiver = node.role == Role::Target || node.kind == Kind::Call;
    if (acts_on_receiver && node.size > 1 && syntax::traits_of(tree.language).value_types) {
      NodeId base = id + 1;
      while (tree[base].size > 1 && tree[base].role == Role::Receiver) ++base;
      if (tree[base].role == Role::Receiver) aliasing.copies.insert(tree[base].binding);
    }
  }
  return aliasing;
}

}  // namespace cognate::drift
