// Runs tree-sitter.
#pragma once

#include <tree_sitter/api.h>

#include <memory>
#include <string_view>

#include "analysis/syntax/language.h"

namespace cognate::syntax {

struct GrammarTreeDeleter {
  void operator()(TSTree* tree) const;
};
using GrammarTree = std::unique_ptr<TSTree, GrammarTreeDeleter>;

// Throws Error if the text is too unlike the language.
GrammarTree run_grammar(std::string_view text, Dialect dialect);
// The same for `after`, reusing the tree of `before`. How it recovers from errors depends on that.
GrammarTree rerun_grammar(const GrammarTree& tree, std::string_view before, std::string_view after,
                          Dialect dialect);
// The line, from 1, where the parser first has to recover; 0 if nowhere. A tree does not show it.
std::uint32_t first_error_line(std::string_view text, Dialect dialect);

// While it lives, this thread's trees share one heap, which is freed whole and not node by node.
// They must not outlive it, and no older tree may be dropped meanwhile.
class GrammarArena {
 public:
  GrammarArena();
  GrammarArena(const GrammarArena&) = delete;
  GrammarArena& operator=(const GrammarArena&) = delete;
  ~GrammarArena();
};

}  // namespace cognate::syntax
