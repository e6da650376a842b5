#include "analysis/clones/compare.h"

#include <algorithm>
#include <map>

#include "analysis/clones/copies/judge.h"
#include "analysis/clones/copies/selection.h"
#include "analysis/clones/copies/verdict.h"
#include "analysis/twins/twins.h"

namespace cognate::clones {
namespace {

std::uint32_t line_of(const Passage& passage, std::uint32_t statement) {
  const syntax::Tree& tree = passage.outline->tree();
  const Statement& own = passage[statement];
  // Annotations may stand above a function's name.
  const bool is_head =
      own.function != syntax::kNone && tree.functions[own.function].node == own.node;
  return tree.source.line_of(is_head ? tree.functions[own.function].name.begin
                                     : tree[own.node].span.begin);
}

std::vector<WeightedLine> weighted_lines(const Passage& passage, std::span<const float> attention) {
  std::map<std::uint32_t, double> weights;
  for (std::uint32_t at = 0; at < attention.size(); ++at)
    weights[line_of(passage, at)] += attention[at];
  std::vector<WeightedLine> lines;
  lines.reserve(weights.size());
  for (const auto& [line, weight] : weights) lines.push_back({line, weight});
  return lines;
}

std::vector<LinePair> counterparts(const Passage& left, const Passage& right) {
  std::vector<LinePair> pairs;
  for (const AlignedPair link : align(left, right)) {
    const LinePair pair{line_of(left, link.left), line_of(right, link.right)};
    if (pairs.empty() || (pair.left > pairs.back().left && pair.right > pairs.back().right)) {
      pairs.push_back(pair);
    }
  }
  return pairs;
}

}  // namespace

Comparison compare(const workspace::FunctionRef& left, const workspace::FunctionRef& right,
                   const workspace::CopySettings& settings, const Context& context) {
  const Outline left_outline(left.file, Outline::Markers::Disregard);
  const Outline right_outline(right.file, Outline::Markers::Disregard);
  const Passage one = Passage::of_function(left_outline, left.index);
  const Passage other = Passage::of_function(right_outline, right.index);
  if (one.size() == 0 || other.size() == 0) return {};

  const Likeness likeness = likeness_of(one, other);
  const auto [probabilities, attention] = explain({one, other, likeness}, context);
  const std::size_t on_left = std::min(one.size(), kMostJudgedStatements);
  Comparison comparison{.left_lines = weighted_lines(one, std::span(attention).first(on_left)),
                        .right_lines = weighted_lines(other, std::span(attention).subspan(on_left)),
                        .counterparts = counterparts(one, other)};

  if (left_outline.family() != right_outline.family()) {
    comparison.score = twin_score(left, right, context);
    if (comparison.score >= 0.5) comparison.kind = CloneKind::CrossLanguage;
    return comparison;
  }
  const CloneKind kind = kind_of({one, other});
  const Ruling ruling = rule_on_similarity(likeness.similarity, settings);
  comparison.score = score_of(kind, likeness.similarity);
  if (kind != CloneKind::NearMiss || ruling == Ruling::Copies ||
      (ruling == Ruling::Doubtful && probabilities.front() >= kLikelyCopy)) {
    comparison.kind = kind;
  }
  return comparison;
}

workspace::FunctionRef whole_file(const workspace::File& file) {
  auto copy = std::make_shared<workspace::File>(file);
  std::vector<syntax::Function>& functions = copy->tree.functions;
  for (syntax::Function& function : functions) {
    function.parent = function.parent == syntax::kNone ? 0 : function.parent + 1;
  }
  functions.insert(functions.begin(), syntax::Function{});
  return {std::move(copy), 0};
}

}  // namespace cognate::clones
