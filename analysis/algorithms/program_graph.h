// A function and the helpers that it calls in its file, as one graph of syntax, calls and data
// flow. The names of the file's own functions are left out, so that code is judged by what it does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "analysis/clang/compiler.h"
#include "analysis/syntax/tree.h"
#include "models/files/graph_network.h"

namespace cognate::algorithms {

inline constexpr std::size_t kMaxGraphNodes = 600;

struct ProgramGraph {
  models::Graph graph;
  std::vector<syntax::NodeId> tree_nodes;  // each node's place in the tree
  bool repeats = false;                    // whether it has a loop or recursion
  bool repeats_itself = false;             // whether it has one outside its helpers
};

// Indexes a file's functions once, for any number of graphs. The tree must outlive it.
class GraphBuilder {
 public:
  // Clang's `references`, in order, settle the names that they cover. The tree's scopes do the
  // rest.
  explicit GraphBuilder(const syntax::Tree& tree, std::vector<compiler::Reference> references = {});

  const syntax::Tree& tree() const { return *tree_; }
  // `function` is an index into Tree::functions.
  ProgramGraph build(std::uint32_t function) const;
  // The whole file, for programs whose work is not all in one function.
  ProgramGraph build_file() const;

 private:
  class Draft;

  // The outermost function that a Call reaches from `caller`, a method of `owner`, or kNone.
  std::uint32_t callee_of(syntax::NodeId call, syntax::NodeId caller, std::uint32_t owner) const;
  // What Clang says of the name in a variable or a Call, or null.
  const compiler::Reference* reference_of(syntax::NodeId id) const;

  const syntax::Tree* tree_;
  std::vector<compiler::Reference> references_;
  std::map<std::uint32_t, std::uint32_t> by_name_end_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::uint32_t>> by_name_and_owner_;
};

}  // namespace cognate::algorithms
