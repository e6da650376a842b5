#include "analysis/clones/copies/embedded_text.h"

#include <algorithm>
#include <iterator>

#include "support/text.h"

namespace cognate::clones {
namespace {

constexpr std::size_t kLongLiteral = 300;

std::vector<std::string_view> long_literals(const Fragment& fragment) {
  const syntax::Tree& tree = fragment.file->tree;
  std::vector<std::string_view> literals;
  for (syntax::NodeId id = fragment.begin; id < fragment.end; ++id) {
    if (tree[id].kind == syntax::Kind::String && tree.value(id).size() >= kLongLiteral)
      literals.push_back(tree.value(id));
  }
  return literals;
}

std::vector<std::string_view> sorted_lines(const Passage& passage) {
  std::vector<std::string_view> lines;
  for (const std::string_view literal : long_literals(passage.fragment())) {
    for (const std::string_view line : split(literal, "\n")) lines.push_back(trim(line));
  }
  std::ranges::sort(lines);
  return lines;
}

}  // namespace

bool is_mostly_text(const Passage& passage) {
  const syntax::Tree& tree = passage.outline->tree();
  const std::uint32_t begin = tree[passage[0].node].span.begin;
  const std::uint32_t end =
      std::max(tree[passage[0].node].span.end, tree[passage[passage.size() - 1].node].span.end);
  if (end < begin + kLongLiteral) return false;
  std::size_t text = 0;
  for (const std::string_view literal : long_literals(passage.fragment())) text += literal.size();
  return 2 * text > end - begin;
}

double text_similarity(const Passage& left, const Passage& right) {
  const auto one = sorted_lines(left);
  const auto other = sorted_lines(right);
  std::vector<std::string_view> shared;
  std::ranges::set_intersection(one, other, std::back_inserter(shared));
  return 2.0 * static_cast<double>(shared.size()) /
         static_cast<double>(std::max<std::size_t>(one.size() + other.size(), 1));
}

}  // namespace cognate::clones
