#include "analysis/algorithms/program_graph.h"

#include <algorithm>

#include "analysis/algorithms/overloads.h"
#include "analysis/syntax/neutral_nodes.h"
#include "analysis/syntax/words.h"
#include "support/hash.h"
#include "support/text.h"

namespace cognate::algorithms {
namespace {

using models::EdgeType;
using syntax::Kind;
using syntax::kNone;
using syntax::NodeId;
using syntax::Role;

// Every call hears from each of them, so more would cost the product of the two.
constexpr std::size_t kMaxReturns = 4;

template <typename... Parts>
std::uint32_t token(std::uint64_t space, Parts... parts) {
  ((space = hash_combine(space, static_cast<std::uint64_t>(parts))), ...);
  return static_cast<std::uint32_t>(space) | 1U;
}

bool is_variable(Kind kind) { return kind == Kind::Local || kind == Kind::Name; }

}  // namespace

class GraphBuilder::Draft {
 public:
  explicit Draft(const GraphBuilder& builder) : builder_(builder), tree_(builder.tree()) {}

  ProgramGraph finish(NodeId root, std::uint32_t owner) && {
    add_subtree(root, owner);
    const std::int64_t own_nodes = std::ssize(facts_);
    result_.repeats_itself = result_.repeats;
    // Breadth first, so that the limit cuts off the most distant helpers.
    for (std::int32_t node = 0; node < std::ssize(facts_); ++node) {
      if (kind_of(node) == Kind::Call) link_call(node);
      result_.repeats_itself |= node < own_nodes && facts_[node].recurs;
    }
    for (std::int32_t node = 0; node < std::ssize(facts_); ++node) add_tokens(node);
    return std::move(result_);
  }

 private:
  static constexpr std::int32_t kAbsent = -1;
  static constexpr std::int32_t kResolved = -2;
  // Its scope and its symbol, or kResolved and Clang's entity.
  using Name = std::pair<std::int32_t, std::uint32_t>;

  struct Facts {
    std::int32_t parent = kAbsent;
    std::int32_t outermost = kAbsent;  // the function whose locals it sees
    std::int32_t callable = kAbsent;   // the innermost one around it
    std::int32_t feeds = kAbsent;      // the variable assigned from the value that it is part of
    std::int32_t callee = kAbsent;
    std::uint32_t owner = 0;
    Role role = Role::None;
    int position = 0;
    int loops = 0;
    bool recurs = false;
    std::vector<std::int32_t> children;
    std::vector<std::int32_t> returns;
  };

  Kind kind_of(std::int32_t node) const { return tree_[result_.tree_nodes[node]].kind; }
  std::uint32_t symbol_of(std::int32_t node) const {
    return tree_[result_.tree_nodes[node]].symbol;
  }
  Name local_name(std::int32_t node) const { return {facts_[node].outermost, symbol_of(node)}; }
  Name variable_name(std::int32_t node) const {
    const compiler::Reference* reference = builder_.reference_of(result_.tree_nodes[node]);
    if (reference != nullptr) return {kResolved, reference->entity};
    return kind_of(node) == Kind::Local ? local_name(node) : Name{kAbsent, symbol_of(node)};
  }
  std::uint32_t callee_in_file(std::int32_t call) const {
    return builder_.callee_of(result_.tree_nodes[call], result_.tree_nodes[facts_[call].outermost],
                              facts_[call].owner);
  }
  void link(std::int32_t from, std::int32_t to, EdgeType type) {
    result_.graph.edges.push_back({from, to, type});
  }

  void add_subtree(NodeId root, std::uint32_t owner) {
    const auto first = static_cast<std::int32_t>(facts_.size());
    for (const auto& [id, parent, role] :
         syntax::neutral_nodes_of(tree_, root, kMaxGraphNodes - first)) {
      const auto node = static_cast<std::int32_t>(facts_.size());
      result_.tree_nodes.push_back(id);
      facts_.push_back({.outermost = first, .owner = owner, .role = role});
      if (node != first) attach(node, first + static_cast<std::int32_t>(parent));
      if (tree_[id].kind == Kind::Function) functions_[id] = node;
      if (!is_variable(tree_[id].kind)) continue;
      const auto [last, is_first] = last_uses_.try_emplace(variable_name(node), node);
      if (!is_first) link(std::exchange(last->second, node), node, EdgeType::NextUse);
      if (facts_[node].feeds != kAbsent) link(node, facts_[node].feeds, EdgeType::ComputedFrom);
    }
  }

  void attach(std::int32_t node, std::int32_t parent) {
    Facts& own = facts_[node];
    Facts& above = facts_[parent];
    const Kind kind = kind_of(node);
    const Kind outer = kind_of(parent);
    const bool is_loop = outer == Kind::Loop || outer == Kind::ForEach;
    result_.repeats |=
        is_loop ||
        (own.role != Role::Receiver && outer == Kind::Call &&
         is_one_of(syntax::plain_name(tree_.value(result_.tree_nodes[parent])), "foreach each"));
    own.parent = parent;
    own.position = static_cast<int>(above.children.size());
    own.loops = above.loops + (is_loop ? 1 : 0);
    own.callable = syntax::is_callable(outer) ? parent : above.callable;
    own.outermost = kind == Kind::Function && own.callable == kAbsent ? node : above.outermost;
    above.children.push_back(node);
    const bool is_operand = outer == Kind::Binary || outer == Kind::Unary;
    link(parent, node, is_operand ? EdgeType::Operand : EdgeType::Syntax);

    if (syntax::is_expression(kind) && kind != Kind::Lambda) own.feeds = above.feeds;
    if (own.role == Role::Value && (outer == Kind::Assign || outer == Kind::ForEach)) {
      // The target's first variable: `a` in `a[i] = x`.
      std::int32_t target = parent + 1;
      while (target < node && !is_variable(kind_of(target))) ++target;
      if (target < node && syntax::is_callable(kind)) {
        local_functions_[local_name(target)] = node;
      } else if (target < node) {
        own.feeds = target;
      }
    }
    if (kind == Kind::Function && own.callable != kAbsent)
      local_functions_[local_name(node)] = node;
    if (outer == Kind::Return && own.callable != kAbsent) {
      std::vector<std::int32_t>& returns = facts_[own.callable].returns;
      if (returns.size() < kMaxReturns) returns.push_back(node);
    }
  }

  // Adds the function called, if it is new and there is room.
  std::int32_t reach_callee(std::int32_t call) {
    const NodeId id = result_.tree_nodes[call];
    const auto local = local_functions_.find(local_name(call));
    if (local != local_functions_.end() && tree_.child(id, Role::Receiver) == kNone) {
      return local->second;
    }
    const std::uint32_t index = callee_in_file(call);
    if (index == kNone) return kAbsent;
    const syntax::Function& helper = tree_.functions[index];
    if (!functions_.contains(helper.node)) {
      if (facts_.size() >= kMaxGraphNodes) return kAbsent;
      add_subtree(helper.node, helper.owner);
    }
    return functions_.at(helper.node);
  }

  void link_call(std::int32_t call) {
    const std::int32_t callee = reach_callee(call);
    if (callee == kAbsent) return;
    facts_[call].callee = callee;
    link(call, callee, EdgeType::Call);
    for (const std::int32_t value : facts_[callee].returns) link(value, call, EdgeType::Return);

    const std::vector<std::int32_t>& parameters = facts_[callee].children;
    std::size_t next = 0;
    bool fits = true;
    for (const std::int32_t argument : facts_[call].children) {
      if (facts_[argument].role == Role::Receiver) continue;
      fits = next < parameters.size() && kind_of(parameters[next]) == Kind::Parameter;
      if (!fits) break;
      link(argument, parameters[next++], EdgeType::Argument);
    }
    // With too many arguments, it calls an overload.
    std::int32_t caller = facts_[call].callable;
    while (caller != kAbsent && caller != callee && kind_of(caller) == Kind::Lambda)
      caller = facts_[caller].callable;
    facts_[call].recurs = fits && caller == callee;
    result_.repeats |= facts_[call].recurs;
  }

  // A node and those below it to that depth, without names: `(_ + _) / 2`, say. Messages would take
  // many examples to learn what this tells at once.
  std::uint32_t shape_of(std::int32_t node, int depth) const {
    const NodeId id = result_.tree_nodes[node];
    const Kind kind = kind_of(node);
    if (is_variable(kind) || kind == Kind::Member) return token(8, Kind::Local);
    const bool is_literal =
        kind == Kind::String || (kind == Kind::Number && tree_.value(id).size() > 1);
    std::uint32_t shape = token(8, kind, facts_[node].recurs,
                                syntax::has_name(kind) || is_literal ? 0 : tree_.value_hash(id));
    const std::span children(facts_[node].children);
    for (const std::int32_t child :
         children.first(std::min<std::size_t>(children.size(), depth > 0 ? 3 : 0)))
      shape = token(shape, shape_of(child, depth - 1));
    return shape;
  }

  void add_tokens(std::int32_t node) {
    const Facts& facts = facts_[node];
    const NodeId id = result_.tree_nodes[node];
    const Kind kind = kind_of(node);
    models::Graph::Tokens& tokens = result_.graph.nodes.emplace_back();
    tokens[0] = token(1, kind, facts.role);
    if (facts.parent != kAbsent) {
      tokens[2] = token(2, kind_of(facts.parent), std::min(facts.position, 3));
    }
    tokens[3] = token(3, std::min(facts.loops, 3));
    if (!facts.children.empty()) {
      tokens[4] = token(9, shape_of(node, 1));
      tokens[5] = token(10, shape_of(node, 2));
    }

    const bool is_own_function =
        kind == Kind::Function ||
        (kind == Kind::Local && local_functions_.contains(local_name(node))) ||
        (kind == Kind::Call && callee_in_file(node) != kNone);
    if (facts.callee != kAbsent || is_own_function) {
      tokens[1] = token(4, facts.recurs);
      return;
    }
    if (kind == Kind::String || kind == Kind::Class || symbol_of(node) == 0) return;
    if (!syntax::has_name(kind)) {
      tokens[1] = token(5, tree_.value_hash(id));
      return;
    }
    const auto words = syntax::words_in(tree_.value(id).substr(0, 64));
    if (words.empty()) return;
    if (kind == Kind::Call || kind == Kind::New) tokens[1] = token(6, syntax::symbol_hash(words));
    tokens[models::Graph::kFirstWord] = token(7, syntax::word_hash(words.back()));
    if (words.size() > 1) tokens.back() = token(7, syntax::word_hash(words.front()));
  }

  const GraphBuilder& builder_;
  const syntax::Tree& tree_;
  ProgramGraph result_;
  std::vector<Facts> facts_;
  std::map<NodeId, std::int32_t> functions_;
  std::map<Name, std::int32_t> local_functions_;
  std::map<Name, std::int32_t> last_uses_;
};

GraphBuilder::GraphBuilder(const syntax::Tree& tree, std::vector<compiler::Reference> references)
    : tree_(&tree), references_(std::move(references)) {
  for (std::uint32_t index = 0; index < tree.functions.size(); ++index) {
    const syntax::Function& function = tree.functions[index];
    if (function.parent != kNone || function.constructor) continue;
    if (!references_.empty()) by_name_end_[function.name.end] = index;
    by_name_and_owner_[{tree[function.node].symbol, function.owner}].push_back(index);
  }
}

const compiler::Reference* GraphBuilder::reference_of(NodeId id) const {
  if (references_.empty()) return nullptr;
  syntax::Span span = tree()[id].span;
  // A call's name lies between its receiver and its arguments.
  for (const NodeId child : tree().children(id)) {
    if (tree()[child].role == Role::Receiver) {
      span.begin = tree()[child].span.end;
    } else {
      span.end = std::min(span.end, tree()[child].span.begin);
    }
  }
  const auto found =
      std::ranges::lower_bound(references_, span.begin, {}, &compiler::Reference::offset);
  return found != references_.end() && found->offset < span.end ? &*found : nullptr;
}

std::uint32_t GraphBuilder::callee_of(NodeId call, NodeId caller, std::uint32_t owner) const {
  if (const compiler::Reference* reference = reference_of(call)) {
    const auto next = by_name_end_.upper_bound(reference->definition);
    const bool is_here = next != by_name_end_.end() &&
                         tree().functions[next->second].name.begin <= reference->definition;
    return is_here ? next->second : kNone;
  }
  const std::uint32_t name = tree()[call].symbol;
  const auto any = by_name_and_owner_.lower_bound({name, 0});
  if (name == 0 || any == by_name_and_owner_.end() || any->first.first != name) return kNone;
  const auto own = by_name_and_owner_.find({name, owner});
  const std::uint32_t index =
      overload_called(tree(), call, caller, (own != by_name_and_owner_.end() ? own : any)->second);
  if (tree().child(call, Role::Receiver) == kNone) return index;
  // Types are unknown, so `items.append(x)` inside a class with an `append` is the library's.
  const std::uint32_t home = tree().functions[index].owner;
  const bool is_foreign =
      home == 0 || (home == owner && syntax::is_library_call(tree().value(call)));
  return is_foreign ? kNone : index;
}

ProgramGraph GraphBuilder::build(std::uint32_t function) const {
  return Draft(*this).finish(tree().functions[function].node, tree().functions[function].owner);
}

ProgramGraph GraphBuilder::build_file() const { return Draft(*this).finish(0, 0); }

}  // namespace cognate::algorithms
