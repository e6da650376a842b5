#include "analysis/syntax/neutral_nodes.h"

#include "analysis/syntax/data_files.h"

namespace cognate::syntax {
namespace {

// Deeper functions are read on their own; reading them with each one around them would be
// quadratic.
constexpr int kMaxNestedFunctions = 4;

bool is_wrapper(const Tree& tree, NodeId id) {
  if (tree[id].kind == Kind::Cast) return true;
  if (tree[id].kind != Kind::Unary) return false;
  const std::string_view sign = tree.value(id);
  return sign == "&" || sign == "*" || sign == "+" || sign == "await" || sign == "...";
}

}  // namespace

bool is_library_call(std::string_view name) {
  static const WordLists shared = word_lists("common", "calls");
  return shared.contains(name);
}

std::vector<NeutralNode> neutral_nodes_of(const Tree& tree, NodeId root, std::size_t limit) {
  struct Open {
    NodeId end;
    std::uint32_t index;
    bool is_wrapper;
    Role role;
    int functions = 0;  // how many enclose it, below the root
  };
  std::vector<NeutralNode> neutral{{root, 0, Role::None}};
  std::vector<Open> open{{tree.end_of(root), 0, false, Role::None}};
  for (NodeId id = root + 1; id < tree.end_of(root) && neutral.size() < limit; ++id) {
    while (open.back().end <= id) open.pop_back();
    const Node& node = tree[id];
    // A declaration without a value has no counterpart in a language that needs none.
    if (node.kind == Kind::Type || node.kind == Kind::Declare) {
      id += node.size - 1;
      continue;
    }
    const Open parent = open.back();
    Role role = parent.is_wrapper ? parent.role : node.role;
    if (role == Role::Declared) role = Role::Target;
    const bool wrapper = is_wrapper(tree, id);
    const auto index = wrapper ? parent.index : static_cast<std::uint32_t>(neutral.size());
    if (!wrapper) neutral.push_back({id, parent.index, role});
    const int functions = parent.functions + (node.kind == Kind::Function ? 1 : 0);
    if (functions > kMaxNestedFunctions) {
      id += node.size - 1;
    } else if (node.size > 1) {
      open.push_back({tree.end_of(id), index, wrapper, role, functions});
    }
  }
  return neutral;
}

}  // namespace cognate::syntax
