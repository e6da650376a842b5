#include "analysis/port/meaning.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "analysis/drift/token_diff.h"
#include "analysis/syntax/traits.h"
#include "support/text.h"

namespace cognate::drift {
namespace {

using syntax::Kind;

bool is_operation(const Sketch& sketch, PartId part, std::string_view signs) {
  const Kind kind = sketch.kind(part);
  return (kind == Kind::Binary || kind == Kind::Assign || kind == Kind::Unary) &&
         is_one_of(sketch.value(part), signs);
}

// Whether one of these operators takes the part's value, at once or further out.
bool feeds(const Sketch& sketch, PartId part, std::string_view signs) {
  while (part != sketch.root(sketch.parts[part].clause)) {
    part = sketch.parts[part].parent;
    if (is_operation(sketch, part, signs)) return true;
  }
  return false;
}

bool is_tested(const Sketch& sketch, PartId part) {
  return is_operation(sketch, sketch.parts[part].parent, "! && ||") ||
         (sketch.parts[part].role == syntax::Role::Condition &&
          sketch.kind(sketch.parts[part].parent) != Kind::Case);
}

bool is_computed_with(const Sketch& sketch, PartId part) {
  return is_operation(sketch, sketch.parts[part].parent, "< <= > >= - * -= *=");
}

double number_in(const Sketch& sketch, PartId part) {
  return std::strtod(std::string(sketch.value(part)).c_str(), nullptr);
}

// How many of the usual integer types it overflows.
std::ptrdiff_t width_of(double number) {
  constexpr std::array kLimits{127.0, 255.0, 32767.0, 65535.0};
  return std::ranges::count_if(kLimits, [&](double limit) { return std::abs(number) > limit; });
}

class Judge {
 public:
  explicit Judge(const Translation& change)
      : change_(change),
        before_(change.versions.left),
        after_(change.versions.right),
        seen_by_twin_(change.twins.left),
        twin_(change.twins.right),
        may_be_unsigned_(traits_of(after_.tree().language).unsigned_sizes ||
                         traits_of(twin_.tree().language).unsigned_sizes) {}

  bool run() const {
    const bool swaps_numbers =
        before_.kind(change_.before) == Kind::Number && after_.kind(change_.after) == Kind::Number;
    if (swaps_numbers) return is_safe_number();
    if (feeds(after_, change_.after, "/ % >> << /= %= >>= <<=")) return false;
    std::vector<PartId> pending{change_.after};
    while (!pending.empty()) {
      const PartId part = pending.back();
      pending.pop_back();
      if (is_tested(after_, part) && !is_truth_value(part)) return false;
      if (was_there(part)) continue;
      if (!is_safe_operation(part)) return false;
      std::ranges::copy(after_.parts[part].operands, std::back_inserter(pending));
    }
    return true;
  }

 private:
  bool is_safe_number() const {
    constexpr double kMostGrowth = 16;
    const double was = std::abs(number_in(before_, change_.before));
    const double is = std::abs(number_in(after_, change_.after));
    const Kind holder = twin_.kind(twin_.parts[change_.target].parent);
    if ((holder == Kind::Assign || holder == Kind::Return || holder == Kind::List) &&
        width_of(is) > width_of(was))
      return false;
    if (feeds(after_, change_.after, "<< <<= **")) return is < was;
    if (feeds(after_, change_.after, "* *=")) return is <= kMostGrowth * std::max(was, 1.0);
    if (is == 0)
      return !feeds(after_, change_.after, "/ % /= %=") &&
             is_safe_operation(after_.parts[change_.after].parent, true);
    return true;
  }

  // What the function had before, the twin is taken to have rightly.
  bool was_there(PartId part) const {
    return std::ranges::count(before_.parts, after_.parts[part].hash, &Part::hash) > 0;
  }

  bool is_used_in_twin(PartId part, bool (*use)(const Sketch&, PartId)) const {
    for (PartId other = 0; other < twin_.parts.size(); ++other) {
      if (twin_.parts[other].hash == seen_by_twin_.parts[part].hash && use(twin_, other))
        return true;
    }
    return false;
  }

  // An empty list is false only in some languages.
  bool is_truth_value(PartId part) const {
    return after_.kind(part) == Kind::Boolean ||
           is_operation(after_, part, "! && || < <= > >= == !=") ||
           is_used_in_twin(part, is_tested);
  }

  bool is_number(PartId part) const {
    return after_.kind(part) == Kind::Number || after_.value(part) == "length" ||
           is_used_in_twin(part, is_computed_with);
  }

  bool is_safe_operation(PartId part, bool only_a_number_changed = false) const {
    const std::vector<PartId>& operands = after_.parts[part].operands;
    const std::string_view sign = after_.plain_operator(part);
    if (after_.kind(part) == Kind::Range) return !may_be_unsigned_ || after_.value(part) != ">=";
    if (operands.size() != 2 || !is_operation(after_, part, "< <= > >= + - * -= *=")) return true;
    const auto is_small = [&](PartId operand, double most) {
      return after_.kind(operand) == Kind::Number && std::abs(number_in(after_, operand)) <= most;
    };
    // An unsigned number is never below 0.
    if (may_be_unsigned_ && is_small(operands[sign == "<=" ? 0 : 1], 0) && is_one_of(sign, "< <="))
      return false;
    if (only_a_number_changed) return true;
    const bool swaps_sign =
        part == change_.after && before_.parts[change_.before].operands.size() == 2 &&
        std::ranges::all_of(operands, [&](PartId operand) { return was_there(operand); }) &&
        class_of(before_.value(change_.before)) == class_of(sign);
    if (class_of(sign) == OperatorClass::Order)
      return swaps_sign ||
             std::ranges::any_of(operands, [&](PartId each) { return is_number(each); });
    if (is_one_of(sign, "* *=") || (may_be_unsigned_ && sign != "+")) return false;
    // Only a small step is sure not to overflow.
    return swaps_sign || (is_small(operands[1], 9) && is_number(operands[0]));
  }

  const Translation& change_;
  const Sketch& before_;
  const Sketch& after_;
  const Sketch& seen_by_twin_;  // `after_`, with the labels that it has beside the twin
  const Sketch& twin_;
  const bool may_be_unsigned_;
};

}  // namespace

OperatorClass class_of(std::string_view sign) {
  if (is_one_of(sign, "< <= > >=")) return OperatorClass::Order;
  if (is_one_of(sign, "== !=")) return OperatorClass::Equality;
  if (is_one_of(sign, "&& ||")) return OperatorClass::Logic;
  if (is_one_of(sign, "+ - *")) return OperatorClass::Arithmetic;
  if (is_one_of(sign, "+= -= *=")) return OperatorClass::Update;
  return is_one_of(sign, "& | ^") ? OperatorClass::Bitwise : OperatorClass::None;
}

bool keeps_meaning(const Translation& change) { return Judge(change).run(); }

}  // namespace cognate::drift
