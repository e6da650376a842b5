#include "analysis/drift/units.h"

#include <ranges>

#include "analysis/syntax/neutral_nodes.h"
#include "analysis/twins/constants.h"

namespace cognate::drift {
namespace {

using syntax::Kind;
using syntax::NodeId;
using workspace::FunctionRef;

// Deeper ones are watched as part of those around them, which keeps the work linear.
constexpr std::size_t kMaxNestedUnits = 8;

void add_units(const workspace::FilePtr& file, NodeId statement, std::vector<FunctionRef>& units) {
  const syntax::Tree& tree = file->tree;
  units.push_back(FunctionRef::unnamed(file, statement));
  std::vector<NodeId> open_ends;
  for (NodeId id = statement + 1; id < tree.end_of(statement); ++id) {
    while (!open_ends.empty() && open_ends.back() <= id) open_ends.pop_back();
    if (tree[id].kind == Kind::Function) {
      id = tree.end_of(id) - 1;
    } else if (tree[id].kind == Kind::Lambda && open_ends.size() < kMaxNestedUnits) {
      units.push_back(FunctionRef::unnamed(file, id));
      open_ends.push_back(tree.end_of(id));
    }
  }
}

}  // namespace

std::vector<FunctionRef> unnamed_units_in(const workspace::FilePtr& file) {
  const syntax::Tree& tree = file->tree;
  std::vector<FunctionRef> units;
  for (NodeId id = 1; id < tree.nodes.size();) {
    const Kind kind = tree[id].kind;
    if (kind == Kind::Class || kind == Kind::Block) {
      ++id;
      continue;
    }
    if (kind != Kind::Function && kind != Kind::Type) add_units(file, id, units);
    id = tree.end_of(id);
  }
  return units;
}

bool is_named_unit(const FunctionRef& unit) {
  return unit.is_named() ||
         (unit.kind() == workspace::DefinitionKind::Constant && !clones::is_constant(unit));
}

std::vector<FunctionRef> named_units_in(const workspace::FilePtr& file) {
  std::vector<FunctionRef> units = workspace::functions_in({file});
  std::ranges::copy_if(unnamed_units_in(file), std::back_inserter(units), is_named_unit);
  return units;
}

std::optional<FunctionRef> unit_around(const std::vector<FunctionRef>& units, syntax::Span span) {
  for (const FunctionRef& unit : std::views::reverse(units)) {
    if (unit.node().span.begin <= span.begin && span.end <= unit.node().span.end) return unit;
  }
  return std::nullopt;
}

std::uint64_t label_of(const FunctionRef& unit) {
  const syntax::Tree& tree = unit.tree();
  const NodeId root = unit.node_id();
  auto label = static_cast<std::uint64_t>(tree[root].kind);
  // An anonymous function is known by the argument or the call before it.
  if (tree[root].kind == Kind::Lambda) return hash_combine(label, tree.value_hash(root - 1));
  for (NodeId id = root; id < tree.end_of(root); ++id) {
    if (!syntax::has_name(tree[id].kind)) continue;
    label = hash_combine(label, tree.value_hash(id));
    if (tree[id].kind != Kind::Call) break;
    for (const NodeId argument : tree.children(id)) {
      if (tree[argument].kind == Kind::String)
        return hash_combine(label, tree.value_hash(argument));
    }
    break;
  }
  return label;
}

}  // namespace cognate::drift
