#include "analysis/drift/behaviour.h"

#include <algorithm>
#include <unordered_map>

#include "analysis/drift/equivalence/equivalence.h"
#include "analysis/drift/messages.h"
#include "analysis/drift/token_diff.h"
#include "analysis/syntax/neutral_nodes.h"

namespace cognate::drift {
namespace {

using syntax::Kind;
using syntax::NodeId;
using syntax::Tree;
using workspace::FunctionRef;
using Names = std::unordered_set<std::uint64_t>;

struct Declared {
  Names names;
  Names mentioned;  // every name that is not a local variable's
  // Python and JavaScript declare a field by assigning it. One that is used nowhere else in its
  // file may as well be another object's.
  Names assigned;
};

Declared declared_in(const workspace::FilePtr& file) {
  Declared declared;
  if (!file) return declared;
  const Tree& tree = file->tree;
  Names repeated;
  for (NodeId id = 0; id < tree.nodes.size(); ++id) {
    const syntax::Node& node = tree[id];
    const std::uint64_t name = tree.value_hash(id);
    if (node.kind == Kind::Function || node.kind == Kind::Class) declared.names.insert(name);
    if (node.kind != Kind::Name) continue;
    if (!declared.mentioned.insert(name).second) repeated.insert(name);
    if (node.role == syntax::Role::Declared) declared.names.insert(name);
    if (node.role == syntax::Role::Target) declared.assigned.insert(name);
  }
  std::erase_if(declared.assigned, [&](auto name) { return !repeated.contains(name); });
  return declared;
}

void add_names_only_in(const Declared& one, const Declared& other, Names& names) {
  for (const std::uint64_t name : one.names) {
    if (!other.names.contains(name)) names.insert(name);
  }
  for (const std::uint64_t name : one.assigned) {
    if (!other.mentioned.contains(name)) names.insert(name);
  }
}

// Numbers a function's own variables as they first appear. Others are known by name.
class Variables {
 public:
  Variables(const Tree& tree, NodeId function) {
    for (NodeId id = function + 1; id < tree.end_of(function); ++id) {
      if (tree[id].binding != 0 &&
          (tree[id].role == syntax::Role::Declared || tree[id].kind == Kind::Function))
        numbers_[tree[id].binding] = 0;
    }
  }

  // 0 for what is not one of them.
  std::uint32_t number_of(const syntax::Node& node) {
    const auto found = numbers_.find(node.binding);
    if (found == numbers_.end()) return 0;
    if (found->second == 0) found->second = ++count_;
    return found->second;
  }

 private:
  std::unordered_map<std::uint16_t, std::uint32_t> numbers_;
  std::uint32_t count_ = 0;
};

// From each new name to the old one in whose place it stands, so that no renamed thing can pass for
// another.
std::unordered_map<std::uint64_t, std::uint64_t> old_names_in(const FunctionRef& before,
                                                              const FunctionRef& after,
                                                              const Names& dropped,
                                                              const Names& added) {
  const auto in_order = [](const FunctionRef& function, const Names& names) {
    std::vector<std::uint64_t> used;
    for (const syntax::Node& node : function.nodes().subspan(1)) {
      const std::uint64_t name = function.tree().symbols[node.symbol].hash;
      if (names.contains(name) && std::ranges::count(used, name) == 0) used.push_back(name);
    }
    return used;
  };
  const std::vector<std::uint64_t> earlier = in_order(before, dropped);
  const std::vector<std::uint64_t> later = in_order(after, added);
  std::unordered_map<std::uint64_t, std::uint64_t> old_names;
  for (std::size_t at = 0; earlier.size() == later.size() && at < later.size(); ++at)
    old_names[later[at]] = earlier[at];
  return old_names;
}

// Between copies, even a value that nothing reads is worth keeping alike.
bool is_one_token(const FunctionRef& before, const FunctionRef& after) {
  const std::vector<Hunk> hunks =
      diff_tokens(significant(tokens_of(before)), significant(tokens_of(after)));
  return hunks.size() == 1 && hunks[0].old_end - hunks[0].old_begin <= 2 &&
         hunks[0].new_end - hunks[0].new_begin <= 3 &&
         std::ranges::count_if(before.nodes(), std::not_fn(syntax::is_expression),
                               &syntax::Node::kind) ==
             std::ranges::count_if(after.nodes(), std::not_fn(syntax::is_expression),
                                   &syntax::Node::kind);
}

// Of its result, and of the variables that both versions have.
bool keeps_types(const FunctionRef& before, const FunctionRef& after) {
  const auto types_in = [](const FunctionRef& function) {
    const Tree& tree = function.tree();
    std::unordered_map<std::uint64_t, std::uint64_t> types;
    for (NodeId id = function.node_id() + 1; id + 1 < tree.end_of(function.node_id()); ++id) {
      if (tree[id + 1].kind != Kind::Type) continue;
      if (tree[id].role == syntax::Role::Declared)
        types.try_emplace(tree.value_hash(id), tree.value_hash(id + 1));
    }
    for (const NodeId child : tree.children(function.node_id())) {
      if (tree[child].kind == Kind::Type) types[0] = tree.value_hash(child);
    }
    return types;
  };
  const auto later = types_in(after);
  return std::ranges::all_of(types_in(before), [&](const auto& entry) {
    return !later.contains(entry.first) || later.at(entry.first) == entry.second;
  });
}

// In JavaScript, a `var` or a module's wrapper turns a global into a local.
bool only_changes_scope(const FunctionRef& before, const FunctionRef& after) {
  const auto outline = [](const FunctionRef& function) {
    std::vector<std::tuple<Kind, std::uint64_t, std::uint32_t>> nodes;
    for (const auto [id, parent, role] :
         syntax::neutral_nodes_of(function.tree(), function.node_id(), SIZE_MAX)) {
      const Kind kind = function.tree()[id].kind;
      nodes.emplace_back(kind == Kind::Local ? Kind::Name : kind, function.tree().value_hash(id),
                         parent);
    }
    return nodes;
  };
  return syntax::traits_of(after.tree().language).hoisted_variables &&
         outline(before) == outline(after);
}

// Also where symbolic values cannot follow the code.
bool differ_only_in_messages(const FunctionRef& before, const FunctionRef& after) {
  const auto without_messages = [](const FunctionRef& function) {
    const std::set<NodeId> messages = messages_in(function);
    syntax::Tokens tokens = significant(tokens_of(function), {.layout = true});
    std::erase_if(tokens, [&](const syntax::Token& token) {
      return std::ranges::any_of(messages, [&](NodeId id) {
        return function.tree()[id].span.begin <= token.span.begin &&
               token.span.end <= function.tree()[id].span.end;
      });
    });
    return tokens;
  };
  return std::ranges::equal(without_messages(before), without_messages(after), {},
                            &syntax::Token::key, &syntax::Token::key);
}

std::string_view text_of(const FunctionRef& function) {
  return function.tree().source.text(syntax::definition_span(function.tree(), function.node_id()));
}

}  // namespace

Behaviour::Behaviour(std::span<const Versions> files) : files_(files.begin(), files.end()) {
  for (const Versions& file : files) {
    const Declared before = declared_in(file.before);
    const Declared after = declared_in(file.after);
    add_names_only_in(before, after, dropped_names_);
    add_names_only_in(after, before, added_names_);
  }
}

bool Behaviour::is_rename(std::uint64_t old_name, std::uint64_t new_name) const {
  return dropped_names_.contains(old_name) && added_names_.contains(new_name);
}

Change Behaviour::change_in(const FunctionRef& before, const FunctionRef& after) const {
  if (text_of(before) == text_of(after)) return Change::None;
  if (before.function().has_error || after.function().has_error) {
    return has_same_tokens(before, after) ? Change::None : Change::OfLogic;
  }
  const Change in_tree = change_in_tree(before, after);
  if (in_tree == Change::OfLogic) return change_in_behaviour(before, after);
  if (in_tree != Change::None) return in_tree;
  return has_same_tokens(before, after) ? Change::None : Change::OfLanguage;
}

// For versions whose trees differ.
Change Behaviour::change_in_behaviour(const FunctionRef& before, const FunctionRef& after) const {
  const auto old_names = old_names_in(before, after, dropped_names_, added_names_);
  const auto renamed = [&](std::uint64_t name) {
    return old_names.contains(name) ? old_names.at(name) : name;
  };
  const auto holds = [&](bool casts, bool messages) {
    return are_equivalent(before, after, files_, {casts, messages}) ||
           (!old_names.empty() &&
            are_equivalent(before, after, files_, {casts, messages, renamed}));
  };
  if (only_changes_scope(before, after)) return Change::OfLanguage;
  if (!holds(true, true))
    return differ_only_in_messages(before, after) ? Change::OfWording : Change::OfLogic;
  if (!holds(true, false)) return Change::OfWording;
  return !is_one_token(before, after) && keeps_types(before, after) && holds(false, false)
             ? Change::None
             : Change::OfLanguage;
}

bool Behaviour::has_same_tokens(const FunctionRef& before, const FunctionRef& after) const {
  const Strictness strictness = strictness_for(before, after);
  const Renames renames = renames_between(before, after);
  return std::ranges::equal(
      significant(tokens_of(before), strictness), significant(tokens_of(after), strictness),
      [&](std::uint64_t one, std::uint64_t other) {
        return one == other || renames.contains({one, other}) || is_rename(one, other);
      },
      &syntax::Token::key, &syntax::Token::key);
}

Change Behaviour::change_in_tree(const FunctionRef& before, const FunctionRef& after) const {
  const Tree& old_tree = before.tree();
  const Tree& new_tree = after.tree();
  const NodeId old_root = before.node_id();
  const NodeId new_root = after.node_id();
  if (old_tree.fingerprint(old_root) == new_tree.fingerprint(new_root)) return Change::None;

  Variables old_variables(old_tree, old_root);
  Variables new_variables(new_tree, new_root);
  bool follows_rename = false;
  const auto same = [&](const syntax::NeutralNode& one, const syntax::NeutralNode& other) {
    const syntax::Node& old_node = old_tree[one.id];
    const syntax::Node& new_node = new_tree[other.id];
    if (one.id == old_root && before.is_named()) return true;
    if (old_node.kind != new_node.kind || one.parent != other.parent || one.role != other.role)
      return false;
    const std::uint32_t variable = old_variables.number_of(old_node);
    if (variable != new_variables.number_of(new_node)) return false;
    if (variable != 0 || old_tree.value_hash(one.id) == new_tree.value_hash(other.id)) return true;
    // A variable of an enclosing function keeps its binding when it is renamed.
    follows_rename = old_node.binding != 0 ? old_node.binding == new_node.binding
                                           : syntax::has_name(old_node.kind) &&
                                                 is_rename(old_tree.value_hash(one.id),
                                                           new_tree.value_hash(other.id));
    return follows_rename;
  };
  if (!std::ranges::equal(syntax::neutral_nodes_of(old_tree, old_root, SIZE_MAX),
                          syntax::neutral_nodes_of(new_tree, new_root, SIZE_MAX), same)) {
    return Change::OfLogic;
  }
  // Where types come or go, or names change, only the tokens can tell.
  return strictness_for(before, after).type_hints && !follows_rename ? Change::OfLanguage
                                                                     : Change::None;
}

}  // namespace cognate::drift
