#include "report/dot.h"

#include <fmt/format.h>

#include <array>

#include "report/terminal.h"

namespace cognate::report {
namespace {

constexpr std::size_t kMaxValueBytes = 40;

// By models::EdgeType.
constexpr std::array<std::pair<std::string_view, std::string_view>, models::kEdgeTypes> kEdgeStyles{
    {{"syntax", "black"},
     {"call", "red"},
     {"next-use", "blue"},
     {"computed-from", "darkgreen"},
     {"argument", "orange"},
     {"return", "purple"},
     {"operand", "gray"}}};

std::string dot_string(std::string_view text) {
  std::string result = "\"";
  for (const char letter : printable(text)) {
    if (letter == '"' || letter == '\\') result += '\\';
    result += letter;
    if (letter == '&') result += "amp;";
  }
  return result + "\"";
}

}  // namespace

std::string dot_graph(std::string_view title, const syntax::Tree& tree,
                      const algorithms::ProgramGraph& program) {
  std::string text = fmt::format("digraph {} {{\n  node [shape=box];\n", dot_string(title));
  for (std::size_t node = 0; node < program.tree_nodes.size(); ++node) {
    const syntax::NodeId id = program.tree_nodes[node];
    const std::string label =
        fmt::format("{}: {} {}", tree.source.line_of(tree[id].span.begin),
                    syntax::kind_name(tree[id].kind), tree.value(id).substr(0, kMaxValueBytes));
    text += fmt::format("  n{} [label={}];\n", node, dot_string(label));
  }
  for (const auto& [from, to, type] : program.graph.edges) {
    const auto& [name, colour] = kEdgeStyles[static_cast<std::size_t>(type)];
    const bool shapes_tree = type == models::EdgeType::Syntax || type == models::EdgeType::Operand;
    text += fmt::format("  n{} -> n{} [class=\"{}\", color={}, constraint={}];\n", from, to, name,
                        colour, shapes_tree);
  }
  return text + "}\n";
}

}  // namespace cognate::report
