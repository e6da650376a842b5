#include "training/algorithms/rewrites.h"

#include <fmt/format.h>

#include <array>

#include "analysis/syntax/parser.h"
#include "analysis/workspace/edit.h"
#include "support/text.h"

namespace cognate::training {
namespace {

using syntax::Kind;
using syntax::NodeId;
using syntax::Tree;

// A node of two children, as it is written.
struct Operation {
  const Tree& tree;
  NodeId id;
  NodeId first;
  NodeId second;
  std::string_view left;
  std::string_view sign;
  std::string_view right;
};

std::optional<Operation> operation_at(const Tree& tree, NodeId id) {
  if (tree[id].size < 3 || tree.end_of(id + 1) == tree.end_of(id)) return std::nullopt;
  const NodeId last = tree.end_of(id + 1);
  const syntax::Span first = tree[id + 1].span;
  const syntax::Span second = tree[last].span;
  const std::uint32_t bracket = tree[id].kind == Kind::Index ? 1 : 0;
  if (first.begin != tree[id].span.begin || second.end + bracket != tree[id].span.end ||
      first.end > second.begin)
    return std::nullopt;
  return Operation{tree,
                   id,
                   id + 1,
                   last,
                   tree.source.text(first),
                   trim(tree.source.text({first.end, second.begin})),
                   tree.source.text(second)};
}

// Each returns the new text, or none. `style` is the same throughout a file.
using Habit = std::string (*)(const Operation&, bool style);

std::string turned(const Operation& at, bool style) {
  // An operand with an effect must not move, or run twice.
  if ((at.id % 2 == 0) == style || contains(at.left, "++") || contains(at.left, "--") ||
      contains(at.left, "("))
    return "";
  std::string sign(at.sign);
  if (is_one_of(sign, "+= -= *= /= %= ^= >>= <<=")) {
    sign.pop_back();
    return fmt::format("{0} = {0} {1} ({2})", at.left, sign, at.right);
  }
  if (!is_one_of(sign, "< <= > >= == !=")) return "";
  if (!is_one_of(sign, "== !=")) sign[0] = sign[0] == '<' ? '>' : '<';
  return fmt::format("{} {} {}", at.right, sign, at.left);
}

std::string with_shifts(const Operation& at, bool /*style*/) {
  if (at.right != "2") return "";
  if (is_one_of(at.sign, "/= //=")) return fmt::format("{} >>= 1", at.left);
  if (is_one_of(at.sign, "/ //")) return fmt::format("({} >> 1)", at.left);
  return at.sign == "%" ? fmt::format("({} & 1)", at.left) : "";
}

std::string with_comparator(const Operation& at, bool style) {
  if (!is_one_of(at.sign, "< <= > >=") ||
      (at.tree[at.first].kind != Kind::Index && at.tree[at.second].kind != Kind::Index))
    return "";
  if (style || at.sign.size() > 1)
    return fmt::format("compare({}, {}) {} 0", at.left, at.right, at.sign);
  return at.sign == "<" ? fmt::format("less({}, {})", at.left, at.right)
                        : fmt::format("less({}, {})", at.right, at.left);
}

std::string with_accessors(const Operation& at, bool style) {
  if (at.sign == "=" && at.tree[at.first].kind == Kind::Index) {
    const auto element = operation_at(at.tree, at.first);
    if (!element) return "";
    return style ? fmt::format("{}.set({}, {})", element->left, element->right, at.right)
                 : fmt::format("put({}, {}, {})", element->left, element->right, at.right);
  }
  if (at.sign != "[" || at.tree[at.id].role == syntax::Role::Target || contains(at.right, ":"))
    return "";
  return style ? fmt::format("{}.get({})", at.left, at.right)
               : fmt::format("get({}, {})", at.left, at.right);
}

std::string with_number_class(const Operation& at, bool style) {
  if (at.tree[at.first].kind != Kind::Local || at.tree[at.second].kind != Kind::Local) return "";
  if (at.sign == "%") return fmt::format("{}.{}({})", at.left, style ? "mod" : "rem", at.right);
  if (at.sign != "*") return "";
  return fmt::format("{}.{}({})", at.left, style ? "multiply" : "mul", at.right);
}

}  // namespace

std::optional<Tree> rewritten(const Tree& tree, std::mt19937_64& random) {
  constexpr std::array<Habit, 5> kHabits{turned, with_shifts, with_comparator, with_accessors,
                                         with_number_class};
  std::optional<Tree> variant;
  for (const Habit habit : kHabits) {
    if (random() % 2 == 0) continue;
    const bool style = random() % 2 == 0;
    const Tree& before = variant ? *variant : tree;
    workspace::Edits edits;
    for (NodeId id = 0; id < before.nodes.size(); ++id) {
      const syntax::Node& node = before[id];
      if ((node.kind != Kind::Binary && node.kind != Kind::Assign && node.kind != Kind::Index) ||
          (!edits.empty() && node.span.begin < edits.back().span.end))
        continue;
      const auto operation = operation_at(before, id);
      std::string text = operation ? habit(*operation, style) : "";
      if (!text.empty()) edits.push_back({node.span, std::move(text)});
    }
    if (edits.empty()) continue;
    Tree after = syntax::parse(workspace::edited_text(before.source.text(), edits), tree.dialect);
    if (after.functions.size() == tree.functions.size() &&
        after.count_errors() <= tree.count_errors())
      variant = std::move(after);
  }
  return variant;
}

models::Graph padded(models::Graph graph, const models::Graph& padding) {
  // The two roots become one.
  const auto moved = [offset = static_cast<std::int32_t>(graph.nodes.size()) -
                               1](std::int32_t node) { return node == 0 ? 0 : node + offset; };
  for (const auto& [from, to, type] : padding.edges)
    graph.edges.push_back({moved(from), moved(to), type});
  graph.nodes.insert(graph.nodes.end(), padding.nodes.begin() + 1, padding.nodes.end());
  return graph;
}

}  // namespace cognate::training
