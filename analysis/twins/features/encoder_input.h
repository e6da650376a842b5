// A subtree as the tree encoder reads it. The function's own name is no part of it.
#pragma once

#include "analysis/syntax/neutral_nodes.h"
#include "models/files/tree_encoder.h"

namespace cognate::clones {

// The encoder reads no further into a function.
inline constexpr std::size_t kMaxEncodedNodes = 768;

void append_encoder_input(const syntax::Tree& tree, const std::vector<syntax::NeutralNode>& neutral,
                          models::Forest& forest);

inline void append_encoder_input(const syntax::Tree& tree, syntax::NodeId root,
                                 models::Forest& forest) {
  append_encoder_input(tree, syntax::neutral_nodes_of(tree, root, kMaxEncodedNodes), forest);
}

}  // namespace cognate::clones
