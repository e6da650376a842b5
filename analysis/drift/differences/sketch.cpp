#include "analysis/drift/differences/sketch.h"

#include <algorithm>
#include <unordered_set>

#include "analysis/drift/differences/alignment.h"
#include "analysis/syntax/neutral_nodes.h"
#include "analysis/syntax/words.h"
#include "support/hash.h"

namespace cognate::drift {
namespace {

using syntax::Kind;

constexpr std::size_t kMaxParts = 100000;

bool is_commutative(std::string_view sign) {
  return sign == "==" || sign == "!=" || sign == "+" || sign == "*" || sign == "&&" ||
         sign == "||" || sign == "&" || sign == "|" || sign == "^";
}

bool starts_clause(const Sketch& sketch, const Part& part) {
  const Kind kind = sketch.tree()[part.node].kind;
  const Kind parent = sketch.kind(part.parent);
  // A field's value is to it what a body is to a function.
  if (part.parent == 0 && parent == Kind::Assign) return part.role == syntax::Role::Value;
  return parent == Kind::Block || kind == Kind::If || kind == Kind::Case || kind == Kind::Catch ||
         (parent == Kind::Case && part.role != syntax::Role::Condition);
}

void read_parts(Sketch& sketch) {
  for (const auto [id, parent, role] :
       syntax::neutral_nodes_of(sketch.tree(), sketch.function.function().node, kMaxParts)) {
    const auto index = static_cast<PartId>(sketch.parts.size());
    Part& part = sketch.parts.emplace_back(Part{.node = id, .parent = parent, .role = role});
    const Kind kind = sketch.kind(index);
    part.label = syntax::has_name(kind) && index != 0
                     ? syntax::name_hash(sketch.value(index))
                     : hash_combine(static_cast<std::uint64_t>(kind),
                                    index == 0 ? 0 : hash_text(sketch.plain_operator(index)));
    part.clause = sketch.parts[parent].clause;
    if (kind == Kind::Block || kind == Kind::Finally) continue;
    if (index == 0 || starts_clause(sketch, part)) {
      part.clause = static_cast<ClauseId>(sketch.clauses.size());
      sketch.clauses.emplace_back();
    } else {
      sketch.parts[parent].operands.push_back(index);
    }
    sketch.clauses[part.clause].parts.push_back(index);
  }
}

std::unordered_set<std::uint64_t> labels_in(const Sketch& sketch) {
  std::unordered_set<std::uint64_t> labels;
  for (const Part& part : sketch.parts) labels.insert(part.label);
  return labels;
}

// Up to its body, for a compound statement.
syntax::Span head_of(const Sketch& sketch, const Clause& clause) {
  const PartId root = clause.parts.front();
  if (root == 0) return sketch.function.function().name;
  const syntax::Node& node = sketch.node(root);
  const Kind kind = node.kind;
  const bool is_compound = kind >= Kind::Class && kind <= Kind::Finally;
  if (!is_compound) return node.span;
  const std::vector<PartId>& operands = sketch.parts[root].operands;
  if (operands.empty()) {
    const syntax::Source& source = sketch.tree().source;
    return {node.span.begin,
            std::min(node.span.end, source.line(source.line_of(node.span.begin)).end)};
  }
  const bool tests_last = sketch.value(root) == "do";
  return {tests_last ? sketch.node(operands.front()).span.begin : node.span.begin,
          sketch.node(operands.back()).span.end};
}

void finish(Sketch& sketch, const std::unordered_set<std::uint64_t>& in_other) {
  for (auto index = static_cast<PartId>(sketch.parts.size()); index-- > 0;) {
    Part& part = sketch.parts[index];
    const bool is_binary = sketch.kind(index) == Kind::Binary;
    if (sketch.node(index).binding != 0 && index != 0 && !in_other.contains(part.label))
      part.label = kRenamedVariable;
    if (is_binary && sketch.plain_operator(index) != sketch.value(index))
      std::ranges::reverse(part.operands);
    Multiset hashes;
    for (const PartId operand : part.operands) hashes.push_back(sketch.parts[operand].hash);
    if (is_binary && is_commutative(sketch.value(index))) std::ranges::sort(hashes);
    part.hash = part.label;
    for (const std::uint64_t hash : hashes) part.hash = hash_combine(part.hash, hash);
  }
  for (Clause& clause : sketch.clauses) {
    for (const PartId part : clause.parts) clause.labels.push_back(sketch.parts[part].label);
    std::ranges::sort(clause.labels);
    clause.span = head_of(sketch, clause);
  }
}

Multiset features_of(const Sketch& sketch) {
  Multiset features;
  for (const Part& part : sketch.parts) {
    features.push_back(part.label);
    std::uint64_t position = 0;
    for (const PartId operand : part.operands) {
      const bool is_ordered = !is_commutative(sketch.tree().value(part.node));
      features.push_back(
          hash_combine(part.label + (is_ordered ? position++ : 0), sketch.parts[operand].label));
    }
  }
  std::ranges::sort(features);
  return features;
}

}  // namespace

std::string_view Sketch::plain_operator(PartId part) const {
  const std::string_view sign = value(part);
  if (kind(part) != Kind::Binary) return sign;
  if (sign == ">") return "<";
  return sign == ">=" ? "<=" : sign;
}

SketchPair::SketchPair(const workspace::FunctionRef& one, const workspace::FunctionRef& other)
    : left{one}, right{other} {
  read_parts(left);
  read_parts(right);
  const auto in_left = labels_in(left);
  finish(left, labels_in(right));
  finish(right, in_left);
  align_clauses(left, right);
}

std::size_t SketchPair::distance() const {
  const Multiset one = features_of(left);
  const Multiset other = features_of(right);
  return one.size() + other.size() - (2 * shared_count(one, other));
}

}  // namespace cognate::drift
