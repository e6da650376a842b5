// Any text gives a well-formed unified tree, which the features can read. An input is a file's name
// on one line, then its bytes.
#include "analysis/algorithms/program_graph.h"
#include "analysis/clones/copies/statement_outline.h"
#include "analysis/syntax/parser.h"
#include "tests/fuzz/target.h"

namespace cognate::tests {

void fuzz(std::string_view input) {
  const std::filesystem::path name = take_line(input);
  const auto dialect = syntax::dialect_of(name);
  if (!dialect) return;
  const auto file = std::make_shared<const workspace::File>(
      name, syntax::parse(syntax::decode(std::string(input)), *dialect));
  const syntax::Tree& tree = file->tree;
  require(tree[0].size == tree.nodes.size());
  for (syntax::NodeId id = 0; id < tree.nodes.size(); ++id) {
    const syntax::Span span = tree[id].span;
    require(span.begin <= span.end && span.end <= tree.source.text().size());
    for (const syntax::NodeId child : tree.children(id)) {
      require(tree.end_of(child) <= tree.end_of(id));
    }
  }
  const algorithms::GraphBuilder graphs(tree);
  for (std::uint32_t index = 0; index < tree.functions.size(); ++index) {
    require(tree.child(tree.functions[index].node, syntax::Role::Body) != syntax::kNone);
    graphs.build(index);
  }
  const clones::Outline outline(file);
}

}  // namespace cognate::tests
