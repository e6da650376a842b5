// The part of a tree that its ports share. Types, casts, pointers and `await` say more about the
// language than about the function, so they are left out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "analysis/syntax/tree.h"

namespace cognate::syntax {

struct NeutralNode {
  NodeId id;
  std::uint32_t parent;  // an index into the same list; the root's is its own
  Role role;             // that of the outermost wrapper that it stands for
};

// In pre-order, and no more than `limit` nodes.
std::vector<NeutralNode> neutral_nodes_of(const Tree& tree, NodeId root, std::size_t limit);

// Whether a Call's value is one of the shared names that synonyms/ gives to library functions.
bool is_library_call(std::string_view name);

// Whether the node's value is a name, rather than an operator or a literal.
constexpr bool has_name(Kind kind) {
  return kind == Kind::Name || kind == Kind::Local || kind == Kind::Member || kind == Kind::Call ||
         kind == Kind::New || kind == Kind::Function || kind == Kind::Class || kind == Kind::Type;
}

}  // namespace cognate::syntax
