#include "analysis/drift/behaviour.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "analysis/syntax/essence.h"
#include "analysis/text.h"

namespace cognate::drift {
namespace {

using syntax::Kind;
using syntax::NodeId;
using syntax::Tree;
using Names = std::unordered_set<std::uint64_t>;

// Python and JavaScript declare a field by assigning it.
Names names_declared_in(const workspace::FilePtr& file) {
  Names names;
  if (!file) return names;
  const Tree& tree = file->tree;
  for (NodeId id = 0; id < tree.nodes.size(); ++id) {
    const bool is_set =
        tree[id].role == syntax::Role::Declared || tree[id].role == syntax::Role::Target;
    const Kind kind = tree[id].kind;
    if (kind == Kind::Function || kind == Kind::Class || (kind == Kind::Name && is_set))
      names.insert(tree.value_hash(id));
  }
  return names;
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

std::ptrdiff_t count_types(const workspace::FunctionRef& function) {
  return std::ranges::count(std::span(&function.node(), function.node().size), Kind::Type,
                            &syntax::Node::kind);
}

// Empty if there is no plain operator between the operands, as where a comment stands there.
std::string_view written_operator(const Tree& tree, NodeId id) {
  if (tree[id].kind != Kind::Binary || tree[id].size < 3 || tree.end_of(id + 1) == tree.end_of(id))
    return {};
  const syntax::Span gap{tree[id + 1].span.end, tree[tree.end_of(id + 1)].span.begin};
  const std::string_view text =
      gap.begin < gap.end ? trim(tree.source.text(gap), " \t\r\n()\\.") : "";
  constexpr std::array<std::string_view, 13> kFolded{
      "==", "===", "is", "equals", "Equals", "!=", "!==", "is not", "<>", "/", "//", ">>", ">>>"};
  return std::ranges::find(kFolded, text) != kFolded.end() ? text : std::string_view();
}

}  // namespace

bool is_respelled(const Tree& before, NodeId one, const Tree& after, NodeId other) {
  const std::string_view old_text = written_operator(before, one);
  const std::string_view new_text = written_operator(after, other);
  return !old_text.empty() && !new_text.empty() && old_text != new_text;
}

Behaviour::Behaviour(std::span<const Versions> files) {
  for (const Versions& file : files) {
    const Names before = names_declared_in(file.before);
    const Names after = names_declared_in(file.after);
    std::ranges::copy_if(before, std::inserter(dropped_names_, dropped_names_.end()),
                         [&](auto name) { return !after.contains(name); });
    std::ranges::copy_if(after, std::inserter(added_names_, added_names_.end()),
                         [&](auto name) { return !before.contains(name); });
  }
}

Change Behaviour::change_in(const workspace::FunctionRef& before,
                            const workspace::FunctionRef& after) const {
  const Tree& old_tree = before.tree();
  const Tree& new_tree = after.tree();
  const NodeId old_root = before.function().node;
  const NodeId new_root = after.function().node;
  if (old_tree.fingerprint(old_root) == new_tree.fingerprint(new_root)) {
    for (std::uint32_t offset = 0; offset < before.node().size; ++offset) {
      if (is_respelled(old_tree, old_root + offset, new_tree, new_root + offset))
        return Change::OfLanguage;
    }
    return Change::None;
  }

  Variables old_variables(old_tree, old_root);
  Variables new_variables(new_tree, new_root);
  bool follows_rename = false;
  const auto same = [&](const syntax::EssentialNode& one, const syntax::EssentialNode& other) {
    const syntax::Node& old_node = old_tree[one.id];
    const syntax::Node& new_node = new_tree[other.id];
    if (one.id == old_root) return true;
    if (old_node.kind != new_node.kind || one.parent != other.parent || one.role != other.role)
      return false;
    const std::uint32_t variable = old_variables.number_of(old_node);
    if (variable != new_variables.number_of(new_node)) return false;
    if (variable != 0 || old_tree.value_hash(one.id) == new_tree.value_hash(other.id)) return true;
    // A variable of an enclosing function keeps its binding when it is renamed.
    follows_rename = old_node.binding != 0
                         ? old_node.binding == new_node.binding
                         : syntax::has_name(old_node.kind) &&
                               dropped_names_.contains(old_tree.value_hash(one.id)) &&
                               added_names_.contains(new_tree.value_hash(other.id));
    return follows_rename;
  };
  if (!std::ranges::equal(syntax::essence_of(old_tree, old_root, SIZE_MAX),
                          syntax::essence_of(new_tree, new_root, SIZE_MAX), same)) {
    return Change::OfLogic;
  }
  // Writing out an inferred type, or leaving one to be inferred, changes nothing.
  const bool same_types = count_types(before) == count_types(after);
  return same_types && !follows_rename ? Change::OfLanguage : Change::None;
}

}  // namespace cognate::drift
