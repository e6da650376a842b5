#include "training/algorithms/rewrites.h"

#include <fmt/format.h>

#include "analysis/syntax/parser.h"
#include "analysis/workspace/edit.h"
#include "support/text.h"

namespace cognate::training {

syntax::Tree rewritten(const syntax::Tree& tree, std::mt19937_64& random) {
  using syntax::Kind;
  workspace::Edits edits;
  for (syntax::NodeId id = 0; id < tree.nodes.size(); ++id) {
    const syntax::Node& node = tree[id];
    if ((node.kind != Kind::Binary && node.kind != Kind::Assign) || node.size < 3 ||
        tree.end_of(id + 1) == tree.end_of(id) ||
        (!edits.empty() && node.span.begin < edits.back().span.end) || random() % 2 == 0)
      continue;
    const syntax::Span first = tree[id + 1].span;
    const syntax::Span second = tree[tree.end_of(id + 1)].span;
    if (first.begin != node.span.begin || second.end != node.span.end || first.end > second.begin)
      continue;
    const std::string_view left = tree.source.text(first);
    const std::string_view right = tree.source.text(second);
    std::string sign(trim(tree.source.text({first.end, second.begin})));
    // An operand with an effect must not move, or run twice.
    if (contains(left, "++") || contains(left, "--") || contains(left, "(")) continue;
    if (is_one_of(sign, "< <= > >= == !=")) {
      if (!is_one_of(sign, "== !=")) sign[0] = sign[0] == '<' ? '>' : '<';
      edits.push_back({node.span, fmt::format("{} {} {}", right, sign, left)});
    } else if (is_one_of(sign, "+= -= *= /= %= ^= >>= <<=")) {
      sign.pop_back();
      edits.push_back({node.span, fmt::format("{0} = {0} {1} ({2})", left, sign, right)});
    }
  }
  return syntax::parse(workspace::edited_text(tree.source.text(), edits), tree.dialect);
}

}  // namespace cognate::training
