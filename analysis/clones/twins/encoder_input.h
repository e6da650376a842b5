// A subtree as the tree encoder reads it. The function's own name is no part of it.
#pragma once

#include "analysis/syntax/essence.h"
#include "models/files/tree_encoder.h"

namespace cognate::clones {

// The encoder reads no further into a function.
inline constexpr std::size_t kMaxEncodedNodes = 768;

void append_encoder_input(const syntax::Tree& tree,
                          const std::vector<syntax::EssentialNode>& essence,
                          models::Forest& forest);

inline void append_encoder_input(const syntax::Tree& tree, syntax::NodeId root,
                                 models::Forest& forest) {
  append_encoder_input(tree, syntax::essence_of(tree, root, kMaxEncodedNodes), forest);
}

}  // namespace cognate::clones
