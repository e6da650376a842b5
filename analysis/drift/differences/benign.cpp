#include "analysis/drift/differences/benign.h"

#include <algorithm>
#include <cmath>

#include "analysis/syntax/traits.h"

#include "analysis/syntax/words.h"
#include "support/text.h"

namespace cognate::drift {
namespace {

using syntax::Kind;

// How many statements away a difference may be made up for.
constexpr ClauseId kReach = 3;

bool counts_unsigned(const Sketch& sketch) {
  return traits_of(sketch.tree().language).unsigned_sizes;
}

bool has_operand(const Sketch& sketch, PartId part, std::string_view value) {
  return std::ranges::any_of(sketch.parts[part].operands,
                             [&](PartId operand) { return sketch.value(operand) == value; });
}

template <typename Predicate>
bool any_part(const Sketch& sketch, ClauseId clause, Predicate matches) {
  return std::ranges::any_of(sketch.clauses[clause].parts, matches);
}

}  // namespace

bool is_benign_value(const Sketch& own, PartId part, const Sketch& other, PartId other_part) {
  if (counts_unsigned(other) && has_operand(own, part, "-1") &&
      !has_operand(other, other_part, "-1"))
    return true;
  const ClauseId clause = own.parts[part].clause;
  // `ceil(n / 2)` is `(n + 1) / 2`.
  const auto rounds = [](const Sketch& sketch, ClauseId within) {
    return any_part(sketch, within, [&](PartId each) {
      return sketch.kind(each) == Kind::Call && is_one_of(sketch.value(each), "ceil round");
    });
  };
  if (rounds(own, clause) != rounds(other, other.parts[other_part].clause)) return true;
  const auto is_shared_variable = [&](PartId mention) {
    const Kind kind = own.kind(mention);
    return (kind == Kind::Local || kind == Kind::Name) &&
           std::ranges::binary_search(own.clauses[clause].labels, own.parts[mention].label);
  };
  for (ClauseId near = clause - std::min(clause - 1, kReach);
       near < std::min<std::size_t>(clause + kReach + 1, own.clauses.size()); ++near) {
    const Kind kind = own.kind(own.root(near));
    const bool acts = kind == Kind::Assign || kind == Kind::Call;
    if (acts && own.clauses[near].counterpart == syntax::kNone &&
        any_part(own, near, is_shared_variable))
      return true;
  }
  return false;
}

bool are_one_bit_pattern(std::string_view one, std::string_view other) {
  const auto value_of = [](std::string_view text) {
    return std::strtod(std::string(text).c_str(), nullptr);
  };
  const double gap = std::abs(value_of(one) - value_of(other));
  return one.starts_with('-') != other.starts_with('-') &&
         (gap == 0x1p8 || gap == 0x1p16 || gap == 0x1p32);
}

bool is_benign_guard(const Sketch& own, ClauseId guard, const Sketch& other) {
  const auto tests_emptiness = [&](PartId part) {
    if (own.value(part) == "==" && has_operand(own, part, "")) return true;
    const auto is_size = [&](PartId operand) {
      return is_one_of(syntax::plain_name(own.value(operand)), "length len size count");
    };
    return own.value(part) == "empty" ||
           (own.value(part) == "==" && std::ranges::any_of(own.parts[part].operands, is_size) &&
            has_operand(own, part, "0"));
  };
  const auto tests_sign = [&](PartId part) {
    return own.value(part) == "<" && has_operand(own, part, "0");
  };
  const auto tests_error_code = [&](PartId part) {
    return own.value(part) == "==" && has_operand(own, part, "-1");
  };
  // C checks what a call has just returned, where other languages let it throw.
  const auto is_call = [&](PartId part) { return own.kind(part) == Kind::Call; };
  if (traits_of(own.tree().language).procedural && own.kind(own.root(guard - 1)) == Kind::Assign &&
      any_part(own, guard - 1, is_call))
    return true;
  const bool leaves_quietly = own.kind(own.root(guard + 1)) != Kind::Throw;
  return (leaves_quietly &&
          (any_part(own, guard, tests_emptiness) || any_part(own, guard, tests_error_code))) ||
         (counts_unsigned(other) && any_part(own, guard, tests_sign));
}

}  // namespace cognate::drift
