#include "analysis/algorithms/overloads.h"

#include <algorithm>
#include <tuple>

namespace cognate::algorithms {
namespace {

using syntax::Kind;
using syntax::kNone;
using syntax::NodeId;
using syntax::Role;

// Generated code has hundreds, and the search must stay short.
constexpr std::size_t kMaxOverloads = 32;
constexpr NodeId kMaxSearchedNodes = 600;

// The symbol of a declaration's type, or 0.
std::uint32_t type_in(const syntax::Tree& tree, NodeId declaration) {
  for (const NodeId child : tree.children(declaration)) {
    if (tree[child].kind == Kind::Type) return tree[child].symbol;
  }
  return 0;
}

std::uint32_t type_of(const syntax::Tree& tree, NodeId argument, NodeId caller) {
  if (tree[argument].kind == Kind::Cast) return type_in(tree, argument);
  if (tree[argument].kind != Kind::Local) return 0;
  for (NodeId id = caller + 1; id < std::min(argument, caller + kMaxSearchedNodes); ++id) {
    if (tree[id].role == Role::Declared && tree[id].symbol == tree[argument].symbol)
      return type_in(tree, id - 1);
  }
  return 0;
}

}  // namespace

std::uint32_t overload_called(const syntax::Tree& tree, NodeId call, NodeId caller,
                              std::span<const std::uint32_t> overloads) {
  if (overloads.size() == 1) return overloads.front();
  std::vector<std::uint32_t> given;
  for (const NodeId argument : tree.children(call)) {
    if (tree[argument].role != Role::Receiver) given.push_back(type_of(tree, argument, caller));
  }
  const auto fit = [&](std::uint32_t overload) {
    const NodeId function = tree.functions[overload].node;
    std::size_t taken = 0;
    std::size_t required = 0;
    int agreeing = 0;
    for (const NodeId parameter : tree.children(function)) {
      if (tree[parameter].kind != Kind::Parameter) continue;
      if (taken < given.size() && given[taken] != 0 && given[taken] == type_in(tree, parameter))
        ++agreeing;
      ++taken;
      if (tree.child(parameter, Role::Value) == kNone) required = taken;
    }
    return std::tuple(required <= given.size() && given.size() <= taken, agreeing,
                      function != caller, tree[function].size);
  };
  return std::ranges::max(overloads.first(std::min(overloads.size(), kMaxOverloads)), {}, fit);
}

}  // namespace cognate::algorithms
