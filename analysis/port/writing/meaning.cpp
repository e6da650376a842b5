#include "analysis/port/writing/meaning.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/port/declined.h"
#include "support/text.h"

namespace cognate::port {
namespace {

// A larger factor is a hash's or a unit's, and may overflow in one language only.
constexpr double kLargestFactor = 1000;
constexpr double kMostGrowth = 16;

// A type that is not written is as wide as the language's numbers get.
int width_of(const Type& left, const Type& right, const Phrasebook& phrases) {
  if (phrases.has("unbounded_types")) return Type::kUnbounded;
  return phrases.has("number_types") ? 53 : std::max({left.bits, right.bits, 32});
}

void check_mixing(const Operation& operation, const Phrasebook& twin) {
  const Type& left = operation.left.twin;
  const Type& right = operation.right.twin;
  if (twin.has("strict_numbers") && !is_one_of(operation.sign, "<< >>")) {
    const bool adapts = (left.is_literal() || right.is_literal()) &&
                        (left.sort == right.sort || !left.is_known() || !right.is_known());
    // The ports agree, so what has one type in the original has one in the twin.
    const bool are_alike = (!left.is_known() || !right.is_known()) &&
                           operation.left.original.is_number() &&
                           operation.left.original.name == operation.right.original.name &&
                           (operation.left.sort() == Sort::Real || !size_type(twin).is_unsigned);
    const bool are_real =
        left.sort == Sort::Real && right.sort == Sort::Real && left.bits == right.bits;
    if (!adapts && !are_alike && !are_real && (left.name.empty() || left.name != right.name))
      decline("{} may need a conversion between the operands of `{}`", twin.title(),
              operation.sign);
  }
  if ((left.is_unsigned && !operation.right.is_natural()) ||
      (right.is_unsigned && !operation.left.is_natural()))
    decline("`{}` would mix signed and unsigned numbers in {}", operation.sign, twin.title());
}

bool may_be_unsigned(const Operand& operand, const Phrasebook& twin) {
  return operand.twin.is_unsigned ||
         (!operand.twin.is_known() && operand.sort() != Sort::Real && size_type(twin).is_unsigned &&
          !operand.twin.name.starts_with("long"));
}

std::string comparison(const Operation& operation, const Phrasebook& twin) {
  const auto& [sign, written, left, right, as_before, has_constant, tests_zero] = operation;
  const bool is_equality = is_one_of(sign, "== !=");
  const auto either_is = [&](Sort sort) { return left.sort() == sort || right.sort() == sort; };
  if (is_equality && either_is(Sort::Null)) {
    const Type& tested = left.sort() == Sort::Null ? right.twin : left.twin;
    const bool is_scalar = tested.is_number() || tested.sort == Sort::Truth;
    const bool may_be_null =
        tested.is_nullable || tested.is_pointer() || contains(tested.name, "ptr<") ||
        twin.has("number_types") || twin.has("unbounded_types") ||
        (!is_scalar && !size_type(twin).is_unsigned &&
         (!twin.has("declared_nulls") || tested.name.empty()) &&
         (!twin.has("strict_numbers") || tested.is_collection() || twin.has("declared_nulls")));
    if (!may_be_null) decline("the twin's value may not be one that can be null");
    return twin.has(fmt::format("null {}", sign)) ? fmt::format("null {}", sign)
                                                  : std::string(sign);
  }
  if (is_equality && either_is(Sort::Text)) {
    const auto is_text = [&](const Operand& own) {
      return own.twin.sort == Sort::Text ||
             (!own.twin.is_known() && own.original.sort == Sort::Text &&
              !own.original.name.empty());
    };
    if (twin.has("character_types") && !(is_text(left) && is_text(right)))
      decline("the twin may hold a character where the original holds a string");
    return fmt::format("text {}", sign);
  }
  if (!is_one_of(written, "< <= > >= == != === !==") && !has_constant)
    decline("`{}` compares otherwise in {}", written, twin.title());
  const bool zero_is_limit =
      is_one_of(sign, "< >=")
          ? right.twin.is_literal() && right.literal == 0 && may_be_unsigned(left, twin)
          : !is_equality && left.twin.is_literal() && left.literal == 0 &&
                may_be_unsigned(right, twin);
  if (zero_is_limit) decline("the twin's value may be unsigned, and never below 0");
  if (as_before) return std::string(sign);
  if (left.is_number() || right.is_number()) {
    for (const Operand* side : {&left, &right}) {
      if (side->twin.is_known() && !side->twin.is_number())
        decline("the twin's operand of `{}` is not a number", sign);
    }
    check_mixing(operation, twin);
  } else if (!is_equality) {
    // Only numbers have an order in every language, and the original may only order those.
    if (left.sort() != Sort::Unknown || right.sort() != Sort::Unknown)
      decline("`{}` may compare these values otherwise in {}", sign, twin.title());
    check_mixing(operation, twin);
  } else if (!(has_constant || either_is(Sort::Truth) ||
               (left.twin.sort == Sort::Character && right.twin.sort == Sort::Character))) {
    decline("`{}` may compare these values otherwise in {}", sign, twin.title());
  }
  return std::string(sign);
}

std::string division(const Operation& operation, const Phrasebook& original,
                     const Phrasebook& twin) {
  const auto& [sign, written, left, right, as_before, has_constant, tests_zero] = operation;
  const auto is_real = [](const Type& type) { return type.sort == Sort::Real; };
  std::string_view rounding = written == "//" ? "floored"
                              : is_one_of(written, "~/ intdiv")
                                  ? "truncated"
                                  : original.need(sign == "/" ? "division" : "remainder");
  if (sign == "/" && written == "/" && (is_real(left.original) || is_real(right.original)))
    rounding = "real";
  if (rounding == "real") {
    if (twin["division"] == "real" || is_real(left.twin) || is_real(right.twin)) return "/";
    if (twin.has("to real") && left.twin.sort == Sort::Whole && right.twin.sort == Sort::Whole)
      return "real /";
    decline("`/` keeps the fraction in {}, and may drop it in {}", original.title(), twin.title());
  }
  const bool has_reals = left.sort() == Sort::Real || right.sort() == Sort::Real;
  if (sign == "%" && (has_reals || left.sort() == Sort::Number) && !twin.has("whole_remainder") &&
      !original.has("whole_remainder") && rounding == twin["remainder"])
    return "%";
  // A language that rounds only whole numbers says by that what they are.
  const bool is_whole = written != "/" || original["division"] != "real";
  const auto may_be_whole = [&](const Operand& own) {
    return own.sort() == Sort::Whole ||
           (own.sort() == Sort::Unknown && is_whole && written != sign);
  };
  if (!may_be_whole(left) || !may_be_whole(right) || is_real(left.twin) || is_real(right.twin))
    decline("`{}` rounds otherwise in {}, and its operands may not be whole", written,
            twin.title());
  // All roundings agree on numbers that are not negative.
  if (sign == "%" && tests_zero) return "%";
  if (left.is_natural() && right.is_natural()) {
    if (sign == "%" || twin["division"] != "real") return std::string(sign);
    rounding = twin.has("floored /") ? "floored" : "truncated";
  }
  const std::string key = fmt::format("{} {}", rounding, sign);
  if (!twin.has(key))
    decline("`{}` rounds negative numbers otherwise in {}", written, twin.title());
  return key;
}

void check_bits(const Operation& operation, const Phrasebook& original, const Phrasebook& twin) {
  const auto& [sign, written, left, right, as_before, has_constant, tests_zero] = operation;
  const auto width = [](const Type& one, const Type& other, const Phrasebook& phrases) {
    return phrases.has("bitwise_width") ? 32 : width_of(one, other, phrases);
  };
  const bool shifts = is_one_of(sign, "<< >>");
  const int was = width(left.original, shifts ? Type() : right.original, original);
  const int is = width(left.twin, shifts ? Type() : right.twin, twin);
  const bool is_constant = left.twin.is_literal() && right.twin.is_literal();
  if (is_constant && left.is_natural() && written == sign &&
      left.literal * std::exp2(sign == "<<" ? right.literal : 0) < INT32_MAX)
    return;
  const auto is_small = [](const Operand& own) {
    return own.original.is_small || own.twin.is_small;
  };
  const bool is_plain = written == sign || is_one_of(written, "and or xor shl shr");
  if (is_plain && sign != "<<" &&
      (sign == "&" ? is_small(left) || is_small(right)
                   : is_small(left) && (shifts || is_small(right))))
    return;
  // The ports hold the same numbers, so only cutting them, or making larger ones, tells.
  const bool same_sign = left.original.is_unsigned == left.twin.is_unsigned;
  const bool one_cuts = original.has("bitwise_width") != twin.has("bitwise_width");
  if (!is_plain || !same_sign || (one_cuts && is != was) ||
      (sign == "<<" && (is != was || (left.twin.bits < 32 && !twin.has("bitwise_width") &&
                                      !left.twin.is_literal()))))
    decline("`{}` depends on the width and sign of integers, which differ in {}", written,
            twin.title());
}

void check_arithmetic(const Operation& operation, const Phrasebook& original,
                      const Phrasebook& twin) {
  const auto& [sign, written, left, right, as_before, has_constant, tests_zero] = operation;
  if (left.sort() == Sort::Real || right.sort() == Sort::Real) return;
  if (sign == "-" && (may_be_unsigned(left, twin) || may_be_unsigned(right, twin)) &&
      !left.original.is_unsigned)
    decline("the twin's value may be unsigned, so a subtraction could wrap around");
  const int was = width_of(left.original, right.original, original);
  const int is = width_of(left.twin, right.twin, twin);
  if (sign != "*" || was == is) return;
  const double factor = std::max(left.literal, right.literal);
  if (is < was ? factor == 0 || factor > kMostGrowth : factor > kLargestFactor)
    decline("the product could overflow in only one of {} and {}", original.title(), twin.title());
}

}  // namespace

Sort Operand::sort() const {
  return !original.is_known() || (original.sort == Sort::Number && twin.is_number())
             ? twin.sort
             : original.sort;
}

std::string form_of(const Operation& operation, const Phrasebook& original,
                    const Phrasebook& twin) {
  const auto& [sign, written, left, right, as_before, has_constant, tests_zero] = operation;
  if (is_one_of(sign, "< <= > >= == !=")) return comparison(operation, twin);
  if (sign == "+" && left.sort() == Sort::Text && right.sort() == Sort::Text) return "text +";
  if (sign == "**" && twin.has("**")) return "**";
  if (!is_one_of(sign, "+ - * / % & | ^ << >>"))
    decline("`{}` has no counterpart in {}", written, twin.title());
  // Only `+` and `*` also work on strings and lists.
  const auto may_be_number = [&](const Operand& own, const Operand& other) {
    if (own.twin.is_known() && !own.twin.is_number()) return false;
    return own.is_number() ||
           (own.sort() == Sort::Unknown && (other.is_number() || !is_one_of(sign, "+ * %")));
  };
  if (!may_be_number(left, right) || !may_be_number(right, left))
    decline("the operands of `{}` are not known to be numbers", written);
  check_mixing(operation, twin);
  if (is_one_of(sign, "/ %")) return division(operation, original, twin);
  if (is_one_of(sign, "+ - *")) {
    check_arithmetic(operation, original, twin);
  } else {
    check_bits(operation, original, twin);
  }
  return std::string(sign);
}

void check_fit(const Operand& value, const Type& wanted, const Definition& twin) {
  const Type& given = value.twin;
  const bool is_strict =
      twin.phrases().has("strict_numbers") || twin.phrases().has("strict_assignment");
  bool fits = true;
  if (wanted.is_number() && given.is_number()) {
    // `i / 2` may be whole in the original, and is a real number that indexes nothing here.
    if (wanted.sort == Sort::Whole && given.sort == Sort::Real && !given.is_literal() &&
        !twin.phrases().has("number_types"))
      decline("the new value is a real number where the twin has a whole one");
    if (twin.traits().dynamic_types) return;
    const int bits = !wanted.is_literal() ? wanted.bits : wanted.sort == Sort::Real ? 64 : 32;
    if (given.sort != wanted.sort) {
      fits = wanted.sort == Sort::Real &&
             (!is_strict || (given.is_literal() && !twin.phrases().has("exact_reals")));
    } else if (given.is_literal()) {
      fits = given.sort == Sort::Real
                 ? wanted.bits != 32
                 : value.literal < std::exp2(bits - (wanted.is_unsigned ? 0 : 1));
    } else {
      fits = is_strict ? given.bits == bits && given.is_unsigned == wanted.is_unsigned &&
                             (given.sort == Sort::Real || wanted.is_literal() ||
                              given.name == wanted.name)
                       : given.bits <= bits;
    }
    fits = fits && (!wanted.is_unsigned || value.is_natural());
  } else if (given.sort == Sort::Null) {
    fits =
        wanted.is_nullable || wanted.is_pointer() ||
        (twin.phrases().has("declared_nulls") || twin.traits().optional_types
             ? (wanted.name.empty() && (!wanted.is_known() || twin.traits().indented_blocks)) ||
                   is_one_of(wanted.name, "any Any")
             : twin.traits().dynamic_types || (!wanted.is_number() && wanted.sort != Sort::Truth &&
                                               !twin.traits().unsigned_sizes && !is_strict));
  } else if (wanted.is_known() && given.is_known()) {
    const bool are_alike =
        given.sort == wanted.sort || (given.is_collection() && wanted.is_collection());
    fits = twin.traits().dynamic_types
               ? are_alike
               : given.sort == wanted.sort && given.is_pointer() == wanted.is_pointer() &&
                     (given.sort != Sort::Other || given.name.empty() || wanted.name.empty() ||
                      given.class_name() == wanted.class_name());
  } else if (!twin.traits().dynamic_types && !wanted.name.empty()) {
    // A class may be given one that extends it, which the original's compiler has checked.
    const bool is_object = !wanted.is_known() && (!given.is_known() || given.sort == Sort::Other);
    fits = is_object
               ? given.is_pointer() == wanted.is_pointer() || given.name.empty()
               : !given.is_known() && given.name.empty() &&
                     (!is_strict || !wanted.is_number() || value.original.sort == wanted.sort);
  }
  if (given.is_nullable && twin.phrases().has("declared_nulls") && !wanted.name.empty())
    fits = fits && wanted.is_nullable;
  if (!fits)
    decline("the new value may not fit the twin's type{}",
            wanted.name.empty() ? "" : " `" + wanted.name + "`");
}

void check_new_number(double was, double is, const Definition& twin, NodeId place) {
  const NodeId holder = twin.parent(twin.with_wrappers(place));
  if (is < 0 && was >= 0 && twin.traits().unsigned_sizes && twin.kind(holder) != Kind::List)
    decline("the twin's value may be unsigned");
  if (is == 0 && twin.traits().unsigned_sizes && twin.is_operation(holder, "< >=") &&
      holder + 1 != place) {
    const Type compared = type_of(twin, holder + 1);
    if (!compared.is_known() || compared.is_unsigned)
      decline("the twin's value may be unsigned, and never below 0");
  }
  const bool is_real = type_of(twin, place).sort == Sort::Real;
  for (NodeId id = holder; !is_real; id = twin.parent(id)) {
    if ((twin.is_operation(id, "<< <<= **") && is > was && is > 30) ||
        (twin.is_operation(id, "* *=") &&
         std::abs(is) > kMostGrowth * std::max(std::abs(was), 1.0)))
      decline("the larger number could overflow in only one of the two languages");
    if (id == twin.root() || twin.is_statement(id)) break;
  }
  const auto overflows = [](double number) {
    constexpr std::array kLimits{127.0, 255.0, 32767.0, 65535.0, 2147483647.0, 4294967295.0};
    return std::ranges::count_if(kLimits, [&](double limit) { return std::abs(number) > limit; });
  };
  if (is_real || twin.traits().dynamic_types || overflows(is) <= overflows(was)) return;
  const Type stored =
      twin.kind(holder) == Kind::Assign && twin.operands(holder).size() == 2
          ? (twin.role(holder + 1) == Role::Declared ? declared_type(twin.tree(), holder + 1)
                                                     : type_of(twin, holder + 1))
      : twin.kind(holder) == Kind::Return ? result_type(twin.tree(), twin.root())
                                          : Type();
  const bool is_narrow = stored.is_number() ? !stored.is_literal() && stored.bits < 32
                                            : twin.kind(holder) != Kind::Binary;
  if (is_narrow || std::abs(is) > INT32_MAX)
    decline("the new number may need a wider type in the twin");
}

}  // namespace cognate::port
