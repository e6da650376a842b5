#include "analysis/drift/differences/contrast.h"

#include <algorithm>
#include <array>

namespace cognate::drift {
namespace {

using syntax::Kind;

// A part with its sketch.
struct View {
  const Sketch* sketch;
  PartId id;

  const Part& part() const { return sketch->parts[id]; }
  Kind kind() const { return sketch->kind(id); }
  std::string_view value() const { return sketch->plain_operator(id); }
  std::uint64_t hash() const { return part().hash; }
  std::size_t arity() const { return part().operands.size(); }
  View operator[](std::size_t index) const { return {sketch, part().operands[index]}; }
  View parent() const { return {sketch, part().parent}; }
  bool is(Kind wanted, std::string_view sign) const { return kind() == wanted && value() == sign; }
  bool is_comparison() const {
    return (kind() == Kind::Binary || kind() == Kind::Range) &&
           (value().starts_with('<') || value().starts_with('>') || is_equality()) &&
           value() != "<<" && value() != ">>";
  }
  bool is_equality() const { return value() == "==" || value() == "!="; }
  std::vector<std::uint64_t> operand_hashes() const {
    std::vector<std::uint64_t> hashes(arity());
    for (std::size_t index = 0; index < arity(); ++index) hashes[index] = (*this)[index].hash();
    return hashes;
  }
  template <typename Predicate>
  bool any_operand(Predicate matches) const {
    return std::ranges::any_of(part().operands,
                               [&](PartId operand) { return matches(View{sketch, operand}); });
  }
};

bool are_either_way(View one, View other, std::string_view first, std::string_view second) {
  return (one.value() == first && other.value() == second) ||
         (one.value() == second && other.value() == first);
}

// Ports often turn a test round and swap its branches, or leave early instead. Opposite tests
// differ in meaning only if they lead to the same statement.
bool lead_to_the_same(View one, View other) {
  while (one.parent().kind() == Kind::Binary || one.parent().kind() == Kind::Unary)
    one = one.parent();
  while (other.parent().kind() == Kind::Binary || other.parent().kind() == Kind::Unary)
    other = other.parent();
  if (one.parent().kind() != other.parent().kind() ||
      one.parent().arity() != other.parent().arity())
    return false;
  if (one.parent().kind() == Kind::Conditional && one.parent().arity() == 3)
    return one.parent()[1].hash() == other.parent()[1].hash();
  if (one.parent().kind() != Kind::If) return true;
  const ClauseId next = one.part().clause + 1;
  const ClauseId other_next = other.part().clause + 1;
  const auto is_inside = [](View test, ClauseId clause) {
    const Sketch& sketch = *test.sketch;
    return clause < sketch.clauses.size() &&
           sketch.parts[sketch.parts[sketch.root(clause)].parent].parent == test.part().parent;
  };
  return is_inside(one, next) && is_inside(other, other_next) &&
         one.sketch->clauses[next].counterpart == other_next &&
         one.sketch->kind(one.sketch->root(next)) ==
             other.sketch->kind(other.sketch->root(other_next));
}

bool is_negated(View view) { return view.parent().is(Kind::Unary, "!"); }

std::optional<DifferenceKind> contrast_comparisons(View one, View other, bool same_order) {
  const auto is_zero = [](View operand) { return operand.is(Kind::Number, "0"); };
  if (is_negated(one) != is_negated(other)) return std::nullopt;
  // `n > 0` and `n != 0`, or `n <= 0` and `n == 0`, agree on whatever counts things.
  if (one.any_operand(is_zero) &&
      (are_either_way(one, other, "<", "!=") || are_either_way(one, other, "<=", "==")))
    return std::nullopt;
  // So do `i < end` and `i != end` in a loop.
  if (one.parent().kind() == Kind::Loop && are_either_way(one, other, "<", "!="))
    return std::nullopt;
  const bool opposite = are_either_way(one, other, "==", "!=") ||
                        (!same_order && are_either_way(one, other, "<", "<="));
  if (opposite && !lead_to_the_same(one, other)) return std::nullopt;
  return same_order && !one.is_equality() && !other.is_equality() ? DifferenceKind::Bound
                                                                  : DifferenceKind::Operator;
}

std::optional<DifferenceKind> contrast_operators(View one, View other) {
  const auto own = one.operand_hashes();
  const bool same_order = own == other.operand_hashes();
  if (!same_order &&
      !(one.kind() == Kind::Binary && std::ranges::is_permutation(own, other.operand_hashes())))
    return std::nullopt;
  if (one.is_comparison() && other.is_comparison())
    return contrast_comparisons(one, other, same_order);
  if (one.is_comparison() || other.is_comparison()) return std::nullopt;
  // Two variables that only one side has each need not be the same variable.
  if (one.kind() == Kind::Assign && one[0].part().label == kRenamedVariable &&
      one.sketch->node(one[0].id).role != other.sketch->node(other[0].id).role)
    return std::nullopt;
  // Each of these pairs is one language's way to write the other.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kIdioms{{{"&", "&&"},
                                                                                  {"|", "||"},
                                                                                  {"??", "||"},
                                                                                  {"|", "+"},
                                                                                  {"|=", "+="},
                                                                                  {"^", "~"},
                                                                                  {"!", "~"},
                                                                                  {"^", "!="},
                                                                                  {"<<", "+"}}};
  const bool is_idiom = std::ranges::any_of(kIdioms, [&](const auto& idiom) {
    return are_either_way(one, other, idiom.first, idiom.second);
  });
  const auto is_word = [](View view) {
    return view.value().find_first_of("abcdefghijklmnopqrstuvwxyz") != std::string_view::npos;
  };
  if (is_idiom || is_word(one) || is_word(other) || is_negated(one) != is_negated(other))
    return std::nullopt;
  return DifferenceKind::Operator;
}

// Whether `longer` is `shorter` plus or minus a number.
bool is_offset(View longer, View shorter) {
  return (longer.is(Kind::Binary, "+") || longer.is(Kind::Binary, "-")) &&
         shorter.kind() != Kind::Number && longer.any_operand([](View operand) {
           return operand.kind() == Kind::Number && operand.value() != "0";
         }) &&
         longer.any_operand([&](View operand) { return operand.hash() == shorter.hash(); });
}

// The comparison or range whose side this sum is a term of, if it is one.
View limit_around(View term) {
  View holder = term.parent();
  while (holder.is(Kind::Binary, "+") || holder.is(Kind::Binary, "-")) holder = holder.parent();
  return holder.is_comparison() ? holder : term.parent();
}

// `one` and `other` stand in the same place under `holder` and its counterpart.
std::optional<DifferenceKind> contrast_operands(View holder, View one, View other) {
  if (one.kind() == other.kind() && (one.kind() == Kind::Number || one.kind() == Kind::Boolean)) {
    return holder.kind() == Kind::Range ? DifferenceKind::Bound : DifferenceKind::Constant;
  }
  if (is_offset(one, other) || is_offset(other, one)) {
    // `i < n + 1 - k` is `i <= n - k`.
    if (limit_around(one).value() != limit_around(other).value()) return std::nullopt;
    const bool limits = holder.is_comparison() || holder.kind() == Kind::Index;
    return limits ? DifferenceKind::Bound : DifferenceKind::Constant;
  }
  const auto negates = [](View longer, View shorter) {
    return longer.is(Kind::Unary, "!") && longer.arity() == 1 && longer[0].hash() == shorter.hash();
  };
  if ((negates(one, other) || negates(other, one)) && lead_to_the_same(one, other))
    return DifferenceKind::Operator;
  const bool are_extremes = one.kind() == Kind::Call && are_either_way(one, other, "min", "max");
  if (are_extremes && one.operand_hashes() == other.operand_hashes())
    return DifferenceKind::Operator;
  return std::nullopt;
}

std::optional<DifferenceKind> contrast_order(View one, View other) {
  if (one.kind() == Kind::Binary) {
    if (!one.is_comparison()) return DifferenceKind::ArgumentOrder;
    return is_negated(one) == is_negated(other) ? std::optional(DifferenceKind::Operator)
                                                : std::nullopt;
  }
  // `sep.join(xs)` and `xs.join(sep)` differ by their libraries; `min` and `max` have no order.
  const bool is_call = one.kind() == Kind::Call || one.kind() == Kind::New;
  const bool has_receiver = one[0].part().role == syntax::Role::Receiver;
  if (!is_call || has_receiver != (other[0].part().role == syntax::Role::Receiver) ||
      (has_receiver && one[0].hash() != other[0].hash()) || one.value() == "min" ||
      one.value() == "max") {
    return std::nullopt;
  }
  return DifferenceKind::ArgumentOrder;
}

}  // namespace

std::optional<DifferenceKind> contrast(const SketchPair& pair, PartId one_id, PartId other_id) {
  const View one{&pair.left, one_id};
  const View other{&pair.right, other_id};
  if (one.arity() != other.arity() || one.arity() == 0 || one.hash() == other.hash())
    return std::nullopt;
  if (one.part().label != other.part().label) {
    const bool has_operator = one.kind() == Kind::Binary || one.kind() == Kind::Assign ||
                              one.kind() == Kind::Range || one.kind() == Kind::Unary;
    return has_operator && one.kind() == other.kind() ? contrast_operators(one, other)
                                                      : std::nullopt;
  }

  const auto own = one.operand_hashes();
  const auto others = other.operand_hashes();
  if (std::ranges::is_permutation(own, others)) return contrast_order(one, other);
  const auto [here, there] = std::ranges::mismatch(own, others);
  const auto index = static_cast<std::size_t>(here - own.begin());
  if (std::equal(here + 1, own.end(), there + 1))
    return contrast_operands(one, one[index], other[index]);
  // `x == 1` against `2 == x`.
  if (one.kind() == Kind::Binary && one.arity() == 2 && one.is_equality()) {
    if (own[0] == others[1]) return contrast_operands(one, one[1], other[0]);
    if (own[1] == others[0]) return contrast_operands(one, one[0], other[1]);
  }
  return std::nullopt;
}

}  // namespace cognate::drift
